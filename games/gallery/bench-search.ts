/** How one count fared. */
export interface Trial {
  count: number;
  framesPerSecond: number;
  tickMs: number;
}

export interface Verdict {
  /** The largest count that kept up, if any did. */
  best?: Trial;
  /** The smallest that did not, and why. With none, the largest count that the engine's scene allows kept up. */
  failed?: Trial;
  limit?: 'tick' | 'drawing';
}

const FIRST_COUNT = 1000;
const MOST_COUNT = 2_000_000;
const TICK_BUDGET = 1000 / 60;
/** A screen of 60 Hz loses a frame now and then with nothing to draw. */
const LEAST_FRAMES = 57;

export function limitOf({ framesPerSecond, tickMs }: Trial): Verdict['limit'] {
  if (tickMs > TICK_BUDGET) return 'tick';
  return framesPerSecond < LEAST_FRAMES ? 'drawing' : undefined;
}

/** Doubles the count until it is too much, then narrows the gap to a tenth. A failure must show twice to count. */
export async function findLimit(attempt: (count: number) => Promise<Trial>): Promise<Verdict> {
  let best: Trial | undefined;
  let failed: Trial | undefined;
  for (let count = FIRST_COUNT; ;) {
    let trial = await attempt(count);
    if (limitOf(trial)) trial = await attempt(count);
    if (limitOf(trial)) failed = trial;
    else best = trial;
    if (!best || best.count === MOST_COUNT || (failed && failed.count <= best.count * 1.1)) break;
    count = failed ? Number(((best.count + failed.count) / 2).toPrecision(3)) : Math.min(count * 2, MOST_COUNT);
  }
  return { best, failed, limit: failed && limitOf(failed) };
}
