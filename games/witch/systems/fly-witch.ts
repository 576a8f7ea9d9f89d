import { hypot } from 'emberfield/sim';
import { Obstacle, Witch } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** Radians that her broom tips in a climb or a dive. */
const TILT = 0.22;

export function watchWitch({ world, config }: WitchTick, row: number): void {
  const { x, y, handle } = world.pool(Witch).at(row);
  world.camera.zoom = config.camera.zoom;
  world.camera.jumpTo(x, y);
  world.camera.follow(handle, { lag: 0.12 });
}

export function flyWitch({ world, config, input, effects }: WitchTick): void {
  world.camera.zoom = config.camera.zoom;
  const witch = world.pool(Witch).first();
  if (!witch) return;
  const across = input.axis('left', 'right');
  const down = input.axis('up', 'down');
  const speed = config.witch.speed / Math.max(1, hypot(across, down));
  witch.vx = across * speed;
  witch.vy = down * speed;
  if (across !== 0) witch.flipX = Number(across < 0);
  const facing = witch.flipX ? -1 : 1;
  witch.angle += (down * facing * TILT - witch.angle) / 5;
  if (config.light.lantern) effects.burst('lantern', witch.x, witch.y, { tint: 0x4a3614 });
  if (world.ticks % (across || down ? 2 : 10) === 0)
    effects.burst('dust', witch.x - facing * witch.size * 0.42, witch.y + witch.size * 0.2, { tint: 0xffd98a });
}

export function slideWitch({ world, collisions }: WitchTick): void {
  collisions.pushOut(Witch, Obstacle);
  world.pool(Witch).keepInside(world);
}
