import type { WitchTick } from './setup.ts';

/** What her points are multiplied by. It grows while she stays unhurt. */
export function charmOf({ config, variables }: WitchTick): number {
  return Math.min(1 + Math.floor(variables.streak / config.score.charmEvery), config.score.mostCharm);
}

export function reward(tick: WitchTick, points: number): void {
  tick.variables.score += points * charmOf(tick);
  tick.variables.streak++;
}
