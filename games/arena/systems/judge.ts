import { Fighter } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';

/** Ends the game when the player has fallen or is the last one standing, or brings back a player who respawns. */
export function judge({ world, config, variables, states }: ArenaTick): void {
  const fighters = world.pool(Fighter);
  if (fighters.rowOf(variables.player) >= 0) {
    variables.won = fighters.alive === 1 && config.bots.spawnRate === 0;
    if (variables.won) states.push('over');
  } else if (config.player.respawns) {
    variables.armed = false;
    fighters.add({ x: world.camera.x, y: world.camera.y, human: 1 });
  } else states.push('over');
}
