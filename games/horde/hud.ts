import { Enemy, Hero } from './kinds.ts';
import type { HordeTick } from './setup.ts';
import { fullLifeOf, gemsForLevel } from './stats.ts';

export type HordeHud = ReturnType<typeof hud>;

export function hud(tick: HordeTick) {
  const { world, config, variables } = tick;
  const { won, kills, level, chosen } = variables;
  return {
    ...{ won, kills, level, chosen },
    life: world.pool(Hero).first()?.life ?? 0,
    fullLife: fullLifeOf(tick),
    progress: variables.gathered / gemsForLevel(tick),
    seconds: Math.floor(world.time),
    /** Nothing, in a night that never ends. */
    secondsLeft: config.hero.immortal ? undefined : Math.max(Math.ceil(config.duration - world.time), 0),
    enemies: world.pool(Enemy).count,
    ranks: [...variables.ranks],
    offers: [...variables.offers].filter((place) => place >= 0),
  };
}
