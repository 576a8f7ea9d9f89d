import type { Projected } from '../../layouts/projection.ts';
import type { Size } from '../../protocol/view.ts';
import type { Player } from '../player.ts';
import type { Stage } from '../screen/stage.ts';

/** For each stage, how many cameras want it filled. */
const fillers = new WeakMap<Stage, number>();

/** Lets the picture take the whole container, until the signal aborts. */
export function fillContainer(stage: Stage, signal: AbortSignal): void {
  function count(change: number): void {
    const now = (fillers.get(stage) ?? 0) + change;
    fillers.set(stage, now);
    stage.fills = now > 0;
  }
  count(1);
  signal.addEventListener('abort', () => count(-1));
}

/**
 * What the whole picture shows at zoom 1, in world pixels. One that fills its container has the area of the game's view, so that a
 * phone keeps its scale when it is turned, and no shape of window sees more of the world than another.
 */
export function pictureSize({ game: { view }, screen: { stage } }: Player): Size & Projected {
  if (!stage.fills) return view;
  const { width, height } = stage.edges;
  const scale = Math.sqrt((view.width * view.height) / (width * height));
  return { ...view, width: width * scale, height: height * scale };
}
