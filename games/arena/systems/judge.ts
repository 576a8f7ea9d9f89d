import { Fighter } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';
import { bringIn, fighterOf } from './seat-players.ts';

/** Ends the game when all the players have fallen or one is the last one standing, or brings back players who respawn. */
export function judge(tick: ArenaTick): void {
  const { world, config, variables, players, states } = tick;
  const fallen = players.all.filter((player) => !fighterOf(tick, player));
  if (fallen.length > 0 && config.player.respawns) return fallen.forEach((player) => bringIn(tick, player));
  const isAnyLeft = fallen.length < players.all.length;
  variables.won = isAnyLeft && world.pool(Fighter).alive === 1 && !(config.bots.play && config.bots.spawnRate > 0);
  if (variables.won || !isAnyLeft) states.push('over');
}
