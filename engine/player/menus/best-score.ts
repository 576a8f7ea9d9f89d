import type { Player } from '../player.ts';
import { Stored } from '../../page/storage.ts';

/**
 * Returns a function that takes the score as it is now, and gives the best that this browser has seen in this scene. A game that was
 * tuned, edited or rewound sets none, and neither does a replay.
 */
export function bestScore(player: Player): (score: number) => number {
  const read = () => new Stored<number>(`${player.game.name}/${player.game.scene}/best`, Number.isFinite, 0);
  let [scene, best] = [player.game.scene, read().value];
  return (score) => {
    if (scene !== player.game.scene) [scene, best] = [player.game.scene, read().value];
    if (score <= best || player.run.snapshot.history.isAltered) return best;
    const stored = read(); // another tab may have done better meanwhile
    return (best = stored.value = Math.max(score, stored.value));
  };
}
