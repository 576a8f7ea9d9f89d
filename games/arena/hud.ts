import { Fighter } from './kinds.ts';
import type { ArenaTick } from './setup.ts';

export function hud({ world, config, variables }: ArenaTick) {
  const fighters = world.pool(Fighter);
  const { deadBelow, largest } = config.fighter;
  const { x = 0, y = 0, vx = 0, vy = 0, radius = 0 } = fighters.get(variables.player) ?? {};
  return {
    player: { x, y, vx, vy, radius },
    fighters: fighters.count,
    health: Math.max(0, Math.min(1, (radius - deadBelow) / (largest - deadBelow))),
    calmLeft: Math.max(0, Math.ceil(config.calmTime - world.time)),
    canZoom: world.width > world.camera.width,
    armed: variables.armed,
    won: variables.won,
    hits: variables.hits,
    knockouts: variables.knockouts,
  };
}

export type ArenaHud = ReturnType<typeof hud>;
