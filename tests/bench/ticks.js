/** The time of each of some calls, in ms. `before` runs ahead of each and is not timed. */
export function timeCalls(times, call, before = () => {}) {
  return Array.from({ length: times }, () => {
    before();
    const start = performance.now();
    call();
    return performance.now() - start;
  });
}

/** A side that runs some of a game's ticks each turn, each with its snapshot packed. */
export const ticksOf = (game, ticks, before) => () => timeCalls(ticks, () => game.step().snapshot(), before);

export const startCrowd = (lab, count, set = {}) =>
  lab.start('stress', { scene: 'crowd', set: { count: lab.size(count), ...set } });
