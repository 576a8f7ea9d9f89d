import { loadGame } from 'emberfield/testing';
import witchGame from '../../../games/witch/game.ts';
import { Monster } from '../../../games/witch/kinds.ts';

export const start = await loadGame(witchGame, 'games/witch');

/** A forest 4,000 px wide in play, with the witch at (400, 300), no timed monsters, and what the test places. */
export function glade(placed = [], set = {}, scene = {}) {
  const entities = [{ kind: 'witch', x: 400, y: 300 }, ...placed].map((entity, index) => ({
    id: `${index}`,
    ...entity,
  }));
  const game = start({
    scene: { world: { width: 4000, height: 600 }, entities, ...scene },
    state: 'play',
    set: { 'monsters.spawnRate': 0, ...set },
  });
  const first = (kind) => game.entities(kind)[0];
  return { game, first, witch: () => first('witch'), showing: () => game.pool(Monster).first()?.showing };
}
