import { Fighter } from './kinds.ts';
import type { ArenaTick } from './setup.ts';
import { colorOf, fighterOf } from './systems/seat-players.ts';

export function hud(tick: ArenaTick) {
  const { world, config, variables, players, player } = tick;
  const { deadBelow, largest } = config.fighter;
  const { x = 0, y = 0, vx = 0, vy = 0, radius = 0 } = fighterOf(tick, player) ?? {};
  return {
    player: { x, y, vx, vy, radius },
    fighters: world.pool(Fighter).count,
    calmLeft: Math.max(0, Math.ceil(config.calmTime - world.time)),
    canZoom: world.width > world.camera.width,
    armed: variables.armed[player.number] === 1,
    won: variables.won,
    scores: players.all.map(({ number, name }) => {
      const size = fighterOf(tick, { number })?.radius ?? 0;
      return {
        ...{ name, isStanding: size > 0, color: colorOf(config, number) },
        health: Math.max(0, Math.min(1, (size - deadBelow) / (largest - deadBelow))),
        hits: variables.hits[number],
        knockouts: variables.knockouts[number],
      };
    }),
  };
}

export type ArenaHud = ReturnType<typeof hud>;
