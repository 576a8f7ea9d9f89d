import { cos, sin } from 'emberfield/sim';
import { Rocket, Ship } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

export function fireRockets({ world, config, input, effects }: SpaceTick): void {
  const ship = world.pool(Ship).first();
  if (!ship || !input.down('fire') || world.timers.running('cooldown')) return;
  const { rockets, spread, cooldown } = config.ship;
  for (let rocket = 0; rocket < rockets; rocket++) {
    const angle = rockets > 1 ? spread * (rocket / (rockets - 1) - 0.5) : 0;
    world.pool(Rocket).add({ x: ship.x, y: ship.y, angle });
  }
  world.timers.start('cooldown', cooldown);
  effects.sound('launch', { x: ship.x });
}

/** A rocket flies where it points. Speed and size are read every tick, so that a change acts on those in flight. */
export function flyRockets({ world, config }: SpaceTick): void {
  const rockets = world.pool(Rocket);
  const { vx, vy, angle, size } = rockets.columns;
  size.fill(config.rocket.size, 0, rockets.count);
  for (let row = 0; row < rockets.count; row++) {
    vx[row] = config.rocket.speed * sin(angle[row]);
    vy[row] = -config.rocket.speed * cos(angle[row]);
  }
}

/** Runs after the hits, so that a fast rocket's last stretch still counts. */
export function removeLostRockets({ world, config }: SpaceTick): void {
  world.pool(Rocket).destroyOutside(world.camera, config.rocket.size / 2);
}
