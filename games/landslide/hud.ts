import { Hut, RUBBLE } from './kinds.ts';
import { levelOf } from './levels.ts';
import type { LandslideTick } from './setup.ts';
import { spadeLeft } from './systems/dig.ts';
import { goalOf } from './systems/judge.ts';
import type { Sketch } from 'emberfield/sim';

export function hud(tick: LandslideTick) {
  const { world, config, variables, states } = tick;
  return {
    level: levelOf(states.scene),
    loaded: variables.loaded,
    goal: goalOf(tick),
    score: variables.score,
    outcome: variables.outcome,
    hasDug: variables.dug > 0,
    /** The share that is left of the spade, if it wears. */
    spade: config.spade.cells > 0 ? spadeLeft(tick) / config.spade.cells : undefined,
    bodies: RUBBLE.reduce((sum, kind) => sum + world.pool(kind).count, 0),
  };
}

export type LandslideHud = ReturnType<typeof hud>;

export function draw({ world, input, config }: LandslideTick, sketch: Sketch): void {
  for (const { x, y, size, harm } of world.pool(Hut))
    if (harm > 0) sketch.bar('joints', x, y - size * 0.7, size * 0.8, 1 - harm, { tint: 0xff6b5e });
  const { x, y } = input.pointer;
  if (input.down('dig')) sketch.ring('joints', x, y, config.spade.radius, { alpha: 0.6, width: 2 * sketch.pixel });
}
