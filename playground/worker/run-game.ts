// Runs a game in the playground's worker. The frame puts the game's code before this, as `loadGame`.
import { InputError, quote } from '../../engine/config/input-error.ts';
import type { Game } from '../../engine/sim/index.ts';
import { serve } from '../../workers/index.ts';

declare const loadGame: (require: (name: string) => unknown, exports: object) => Promise<void>;

/** A loop that logs must not flood the page. */
const MOST_LOGS_A_SECOND = 20;

const now = performance.now.bind(performance);
let [second, logs] = [0, 0];

function show(value: unknown): string {
  try {
    return typeof value === 'object' && !(value instanceof Error) ? JSON.stringify(value) : String(value);
  } catch {
    return String(value);
  }
}

function log(...values: unknown[]): void {
  if (now() > second + 1000) [second, logs] = [now(), 0];
  if (++logs <= MOST_LOGS_A_SECOND) postMessage({ log: values.map(show).join(' ') });
}
Object.assign(console, { log, info: log, warn: log, error: log, debug: log });

/** `modules` has what the game may import, by name. */
export function runGame(modules: Record<string, object>): void {
  function require(name: string): unknown {
    if (Object.hasOwn(modules, name)) return { ...modules[name] };
    throw new InputError(
      `The playground has only "emberfield/sim", "emberfield/physics" and "emberfield/grids" to import, and not ${quote(name)}.`,
    );
  }

  const own: { default?: Game } = {};
  loadGame(require, own)
    .then(() => serve(own.default!, 'classic'))
    .catch((error) => (postMessage({ stack: String(error?.stack) }), reportError(error)));
}
