import { Hut, Log, Plank, Rope, Wheel } from '../kinds.ts';
import { physics } from '../physics.ts';
import type { LandslideTick } from '../setup.ts';

/** The most hits of a tick that raise dust. */
const MOST_PUFFS = 4;

export function hearHits({ world, effects }: LandslideTick): void {
  const bodies = world.use(physics);
  const hits = bodies.impacts();
  const each = Math.ceil(hits.length / MOST_PUFFS);
  for (let at = 0; at < hits.length; at += each) effects.burst('dust', hits[at].x, hits[at].y);
  if (hits.length > 0)
    effects.sound('clack', {
      x: hits[0].x,
      y: hits[0].y,
      volume: Math.min(hits.length / 8, 1),
      pitch: 0.7 + hits[0].speed / 600,
    });
  const [knock] = [Wheel, Plank, Log].flatMap((kind) => bodies.impacts(kind));
  if (knock) effects.sound('knock', { x: knock.x, y: knock.y });
}

export function harmHuts({ world, config, effects, variables }: LandslideTick): void {
  const bodies = world.use(physics);
  for (const { a, b, x, y } of bodies.impacts(Hut)) {
    const hut = world.pool(Hut).get(a);
    if (!hut || variables.outcome === 'won') continue;
    hut.harm += (bodies.massOf(b) ?? 0) / config.village.strength;
    hut.flash(0.08);
    effects.burst('splinters', x, y);
    effects.sound('thud', { x, y });
    if (hut.harm < 1) continue;
    effects.burst('splinters', hut.x, hut.y, { scale: 3, speed: 2 });
    effects.sound('crash', hut);
    world.camera.shake(14);
    hut.destroy();
    if (config.level.goal > 0) variables.outcome = 'buried';
  }
}

export function snapRope({ world, effects }: LandslideTick, row: number): void {
  const { x, y } = world.pool(Rope).at(row);
  effects.burst('splinters', x, y);
  effects.sound('snap', { x, y });
}
