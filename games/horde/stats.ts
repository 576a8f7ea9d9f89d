// What the config and the hero's upgrades come to.
import { pow } from 'emberfield/sim';
import type { HordeTick } from './setup.ts';
import { placeOf, type UpgradeId } from './upgrades.ts';

export const rankOf = ({ variables }: HordeTick, id: UpgradeId) => variables.ranks[placeOf(id)];

/** From 0 at dusk to 1 at dawn. */
export const hourOf = ({ world, config }: HordeTick) => Math.min(world.time / config.duration, 1);

export const fullLifeOf = (tick: HordeTick) => tick.config.hero.life * (1 + rankOf(tick, 'vigor') / 4);

export const gemsForLevel = ({ config, variables }: HordeTick) =>
  config.levels.first * pow(variables.level, config.levels.steepness);

export function damageOf(tick: HordeTick, weapon: 'bolts' | 'blades' | 'lance' | 'nova' | 'chain'): number {
  return tick.config[weapon].damage * (1 + (rankOf(tick, weapon) - 1) * 0.4) * (1 + rankOf(tick, 'might') / 4);
}

/** The weapon's rank if it strikes in this tick, which starts its cooldown. Otherwise 0. */
export function strike(tick: HordeTick, weapon: 'bolts' | 'lance' | 'nova' | 'chain'): number {
  const { timers } = tick.world;
  const rank = rankOf(tick, weapon);
  if (rank === 0 || timers.running(weapon)) return 0;
  timers.start(weapon, tick.config[weapon].cooldown / (1 + rankOf(tick, 'haste') * 0.12 + (rank - 1) * 0.08));
  return rank;
}
