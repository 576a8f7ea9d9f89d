import type { Amount } from '../config/amount.ts';
import { InputError, unknownName } from '../config/input-error.ts';
import type { AnimationDefinition } from './definition.ts';

/** One full cycle, in play order. */
export interface Animation {
  name: string;
  loops: boolean;
  /** The frame that stands for it in the editor. One that plays once often starts from nothing, so it is the middle one. */
  poster: number;
  seconds?: Amount;
  steps: { frame: number; ms: number }[];
}

/** The simulation keeps a frame for each tick of a cycle. */
const MAX_CYCLE_MS = 600_000;

export function buildAnimation(
  name: string,
  definition: AnimationDefinition,
  frameNames: readonly string[],
): Animation {
  const fault = (message: string) => new InputError(`animation "${name}": ${message}`);
  const { frames, ms = 100, mode = 'loop' } = definition;
  if (frameNames.includes(name)) throw fault('a frame has that name too. Rename one.');

  const all = typeof frames === 'string' ? frameNames.filter((frame) => frame.startsWith(`${frames}/`)) : frames;
  if (typeof frames === 'string' && all.length === 0) {
    const sheets = new Set(
      frameNames.filter((frame) => frame.includes('/')).map((frame) => frame.replace(/\/\d+$/, '')),
    );
    throw fault(unknownName('sheet', frames, [...sheets]));
  }
  const { from = 0, to = all.length - 1 } = definition;
  if (!(from >= 0 && from <= to && to < all.length))
    throw fault(`frames ${from} to ${to} are not among its ${all.length}.`);
  const chosen = all.slice(from, to + 1);
  if (typeof ms !== 'number' && ms.length !== chosen.length)
    throw fault(`it has ${chosen.length} frames and ${ms.length} times.`);

  const forwards = chosen.map((frame, index) => {
    if (!frameNames.includes(frame)) throw fault(unknownName('frame', frame, frameNames));
    return { frame: frameNames.indexOf(frame), ms: typeof ms === 'number' ? ms : ms[index] };
  });
  const steps = mode === 'ping-pong' ? [...forwards, ...forwards.slice(1, -1).reverse()] : forwards;
  return { ...checkSteps(name, mode !== 'once', steps), seconds: definition.seconds };
}

export function checkSteps(name: string, loops: boolean, steps: Animation['steps']): Animation {
  if (
    steps.length === 0 ||
    !steps.every((step) => step.ms > 0) ||
    steps.reduce((sum, step) => sum + step.ms, 0) > MAX_CYCLE_MS
  )
    throw new InputError(`animation "${name}": each time must be above 0, and a cycle at most ${MAX_CYCLE_MS} ms.`);
  return { name, loops, poster: steps[loops ? 0 : steps.length >> 1].frame, steps };
}
