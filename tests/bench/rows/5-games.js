import assert from 'node:assert/strict';
import { startCrowd, ticksOf } from '../ticks.js';

/** Each large scene: the least that it must hold of some kinds, and the config that gives it `times` the entities. */
const LARGE_SCENES = [
  {
    game: 'space-attack',
    scene: 'armada',
    least: [[['alien', 'bomb'], 50_000]],
    scaled: (times) => ({ 'armada.squadrons': Math.ceil(120 * times) }),
  },
  {
    game: 'snake',
    scene: 'pit',
    least: [
      [['head'], 2000],
      [['segment'], 50_000],
    ],
    scaled: (times) => ({
      'rivals.count': 2000 * times,
      'food.count': 5000 * times,
      'board.columns': Math.round(600 * Math.sqrt(times)),
      'board.rows': Math.round(450 * Math.sqrt(times)),
    }),
  },
  {
    game: 'witch',
    scene: 'swarm',
    least: [[['monster'], 20_000]],
    scaled: (times) => ({
      'monsters.max': 24_000 * times,
      'monsters.spawnRate': 1000 * times,
      'forest.trees': 4000 * times,
      'herbs.count': Math.ceil(30 * times),
      'forest.width': Math.round(16_000 * Math.sqrt(times)),
      'forest.height': Math.round(12_000 * Math.sqrt(times)),
    }),
  },
];

const entitiesOf = (game) => Object.values(game.snapshot().kinds).reduce((sum, { count }) => sum + count, 0);

export default LARGE_SCENES.map(({ game: name, scene, least, scaled }) => ({
  id: `game-${scene}`,
  async measure(lab) {
    const game = await lab.start(name, { scene });
    function checkPopulation() {
      assert.equal(game.state, 'play');
      for (const [kinds, count] of least) {
        const alive = kinds.reduce((sum, kind) => sum + game.pool({ name: kind }).count, 0);
        assert.ok(alive >= count, `${scene} has ${alive} of ${kinds} at tick ${game.context.tick}`);
      }
    }
    // With the warm-up round, these are 3,600 ticks.
    const [ours, theirs] = await lab.interleave(
      11,
      ticksOf(game, lab.times(300), checkPopulation),
      ticksOf(await startCrowd(lab, 100_000), lab.times(60)),
    );

    const sizes = lab.tiny ? [1, 0.1] : [10, 1];
    const pair = await Promise.all(sizes.map((times) => lab.start(name, { scene, set: scaled(times) })));
    const [large, small] = await lab.interleave(8, ...pair.map((each) => ticksOf(each, lab.times(60))));
    assert.ok(entitiesOf(pair[0]) > entitiesOf(pair[1]) * 9, `${scene} did not grow tenfold`);
    return [
      { work: `\`${scene}\`, 3,600 ticks`, ours, label: '`crowd` 100,000', theirs, goal: { most: 2 } },
      {
        work: `\`${scene}\` with ten times the entities`,
        ours: large,
        label: 'as it is',
        theirs: small,
        goal: { most: 15 },
      },
    ];
  },
}));
