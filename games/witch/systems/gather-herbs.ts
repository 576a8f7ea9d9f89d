import { Herb, Witch } from '../kinds.ts';
import { charmOf, reward } from '../score.ts';
import type { WitchTick } from '../setup.ts';

const GLOW = 0xeaff8a;
/** Ticks between two glints of one herb. */
const GLINT_EVERY = 24;

export function gatherHerbs(tick: WitchTick): void {
  const { world, collisions, config, variables, effects } = tick;
  const { count, b } = collisions.contacts(Witch, Herb);
  for (let contact = 0; contact < count; contact++) {
    const herb = world.pool(Herb).at(b[contact]);
    if (!herb.alive) continue;
    herb.destroy();
    variables.gathered++;
    reward(tick, config.score.herb);
    effects.burst('stars', herb.x, herb.y, { tint: GLOW });
    effects.sound('herb', { pitch: Math.min(1 + (charmOf(tick) - 1) / 8, 2) });
  }
}

/** The glints are drawn over everything, so they give away a herb behind leaves or monsters. */
export function glintHerbs({ world, effects }: WitchTick): void {
  const { count, columns } = world.pool(Herb);
  for (let row = world.ticks % GLINT_EVERY; row < count; row += GLINT_EVERY)
    effects.burst('glint', columns.x[row], columns.y[row] - 10, { tint: GLOW });
}
