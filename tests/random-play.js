import { Random } from '../lib/engine/sim/basics/random.js';

/** Returns a function that now and then presses a key, points, tunes a value or edits an entity, before a tick. */
export function randomPlayer(game, seed, { edits = true } = {}) {
  const random = new Random(seed);
  const { actions, kinds } = game.runner.game;
  const controls = Object.values(actions).map(([control]) => control);
  const numbers = [...game.runner.simulation.config.settings].filter(
    ([, { type, restart }]) => type === 'number' && !restart,
  );
  return () => {
    if (controls.length > 0 && random.chance(0.15)) game.hold(random.pick(controls), random.below(2));
    if (random.chance(0.1)) game.point(random.between(0, 800), random.between(0, 600));
    if (numbers.length > 0 && random.chance(0.03)) {
      const [path, { initial, min, max }] = random.pick(numbers);
      game.set(path, Math.min(Math.max(initial * random.between(0.5, 2), min), max));
    }
    if (!edits || !random.chance(0.03)) return;
    const pool = game.pool(random.pick(kinds));
    game.runner.edit({
      type: 'edit',
      action: 'set',
      handle: pool.handle(random.below(pool.count)),
      values: { alpha: 0.5, angle: random.next() },
    });
  };
}
