// Each game for 200,000 ticks of random input and tuning. Beside the log, which is kept whole, memory must stay flat.
import { loadBundledGame } from '../../lib/engine/testing/index.js';
import { randomPlayer } from '../random-play.js';

export const GAMES = {
  horde: {},
  homestead: { set: { 'valley.trees': 300 } },
  arena: {},
  'space-attack': {},
  snake: {},
  witch: {},
  landslide: { set: { 'rubble.most': 200 } },
  legions: { set: { 'company.size': 20 } },
  stress: { scene: 'churn', set: { count: 2000 } },
};
const RUNS = [
  ...Object.entries(GAMES),
  ['stress', { scene: 'tweens', set: { count: 2000 } }],
  ['stress', { scene: 'churn', set: { count: 12_000 }, threads: 2 }],
];
const [EARLY, TICKS] = [20_000, 200_000];

export function megabytes() {
  globalThis.gc();
  globalThis.gc(); // array buffers are freed a collection later
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

export default async function* games() {
  for (const [name, options] of RUNS) {
    const game = (await loadBundledGame(name))({ ...options, state: 'play' });
    const act = randomPlayer(game, 1);
    const { runner } = game;
    const marks = [];
    let played = 0;
    for (let tick = 1; tick <= TICKS; tick++) {
      act();
      game.step().snapshot();
      played += Number(game.state === 'play');
      if (tick === EARLY || tick === TICKS) marks.push(megabytes() - runner.historyBytes / 1e6);
    }
    const threads = game.snapshot().threads.running;
    game.dispose();
    yield {
      game: `${name} ${game.scene}`,
      threads,
      'ticks in play': played,
      restarts: runner.simulation.loads - 1,
      'MB gained': (marks[1] - marks[0]).toFixed(1),
      'MB of log': (runner.historyBytes / 1e6).toFixed(1),
      holds: marks[1] - marks[0] < 4 && played > TICKS / 10 && threads === (options.threads ?? 1),
    };
  }
}
