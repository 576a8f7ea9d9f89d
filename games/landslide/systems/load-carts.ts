import type { Kind } from 'emberfield/sim';
import { Cart, Gem, Log, Rock, RUBBLE } from '../kinds.ts';
import type { LandslideTick } from '../setup.ts';
import { stratumAt } from './fill-heaps.ts';

const POINTS: [Kind, number][] = [
  [Rock, 1],
  [Log, 10],
  [Gem, 100],
];

/** What reaches a cart's floor is loaded. */
export function loadCarts(tick: LandslideTick): void {
  const { world, collisions, variables, effects } = tick;
  for (const cart of world.pool(Cart)) {
    const [half, depth] = [cart.size * 0.33, cart.size * 0.1];
    const floor = { left: cart.x - half, top: cart.y, right: cart.x + half, bottom: cart.y + depth };
    for (const [kind, points] of POINTS) {
      const { count, rows } = collisions.inside(kind, floor);
      for (const row of rows.subarray(0, count)) {
        const { x, y, tint } = world.pool(kind).at(row);
        takeAway(tick, kind, row);
        variables.score += points;
        if (kind !== Gem) continue;
        variables.loaded++;
        variables.hopeAt = world.time;
        effects.burst('glitter', x, y - cart.size * 0.2, { tint, scale: cart.size / 170 });
        effects.sound('gem', { x, y, pitch: 1 + Math.min(variables.loaded / variables.gems, 1) });
      }
    }
  }
}

export function catchStrays(tick: LandslideTick): void {
  const { world } = tick;
  for (const kind of RUBBLE) {
    const { count, columns } = world.pool(kind);
    for (let row = 0; row < count; row++) if (columns.y[row] > world.height + 50) takeAway(tick, kind, row);
  }
}

function takeAway({ world, config, random }: LandslideTick, kind: Kind, row: number): void {
  const thing = world.pool(kind).at(row);
  if (!config.rubble.returns) return thing.destroy();
  thing.teleport(random.between(0, world.width), random.between(-200, -20));
  Object.assign(thing, { vx: 0, vy: 250 });
  if (kind === Rock) thing.tint = stratumAt(world.time / 1.5);
}
