import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { readGameFiles } from '../assets/game-files.ts';
import { InputError, unknownName } from '../config/input-error.ts';
import { parseWholeNumber } from '../config/typed-text.ts';
import { checkThreads, MAX_THREADS } from '../formats/threads.ts';
import { MAX_TICKS } from '../history/recording/recording.ts';
import { TimingSum, type TickTiming, type TimingSummary } from '../profile/timings.ts';
import { lossesOf } from '../protocol/losses.ts';
import type { Runner } from '../runner/runner.ts';
import { bundleGame } from '../testing/bundle.ts';
import { gameFolder } from '../testing/disk-folder.ts';
import { findGame } from '../testing/find-game.ts';
import { nodePlatform } from '../testing/node-threads.ts';
import { projectOf, readingConfigOf } from '../testing/project-config.ts';
import { readSource } from './command.ts';

/** The options that `run` and `sweep` share. */
export const RUN_OPTIONS = {
  scene: { type: 'string' },
  state: { type: 'string' },
  ticks: { type: 'string' },
  until: { type: 'string' },
  set: { type: 'string', multiple: true },
  threads: { type: 'string' },
  mode: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export const RUN_USAGE = `  --scene NAME_OR_FILE  the scene (default: the game's own)
  --state NAME          the state to start in (default: the scene's own)
  --ticks N             default 600
  --until STATE         stop early, in that state
  --set PATH=VALUE      a config value; may be repeated
  --threads N           for a large scene (default: all the cores)
  --mode NAME           Vite's mode, which chooses the .env files (default: development)
  --json                print JSON`;

export const readTicks = (typed = '600', most = MAX_TICKS) => parseWholeNumber('--ticks', typed, most);

export const readThreads = (typed?: string) =>
  typed === undefined
    ? Math.min(availableParallelism(), MAX_THREADS)
    : checkThreads('--threads', parseWholeNumber('--threads', typed));

/** Bundles a game and reads its files, with the scene among them if that is a path. */
export async function openGame(
  name: string,
  { scene, mode, script }: { scene?: string; mode?: string; script?: string },
  threads = 1,
) {
  const file = findGame(name);
  const bundle = await bundleGame(file, await readingConfigOf(projectOf(dirname(file), mode)), script);
  const { files } = await readGameFiles(gameFolder(file), bundle.game);
  if (scene !== undefined && !files.scenes.has(scene) && /[\\/.]/.test(scene))
    files.scenes.set(scene, readSource(scene));
  const threadPool = new bundle.ThreadPool(nodePlatform(bundle.code!, threads, true));
  return { ...bundle, game: bundle.withChecks(bundle.game), files, threadPool };
}

export interface Outcome extends TimingSummary {
  ticks: number;
  hash: string;
  state: string;
  threads: number;
  entities: number;
  kinds: Record<string, number>;
}

/** Runs up to a tick. Each tick's snapshot is packed, as it would be for a screen. */
export function play(
  runner: Runner,
  lastTick: number,
  until: string | undefined,
  onTick: (timing: TickTiming) => void,
  beforeTick = () => {},
): { outcome: Outcome; warnings: string[] } {
  const states = Object.keys(runner.game.states);
  if (until !== undefined && !states.includes(until)) throw new InputError(unknownName('state', until, states));
  const sum = new TimingSum();
  let snapshot = runner.snapshot(new ArrayBuffer(0), { zoom: 1 });
  const notes = snapshot.tuning?.notes ?? [];
  while (snapshot.tick < lastTick && snapshot.state !== until) {
    beforeTick();
    runner.tick();
    snapshot = runner.snapshot(snapshot.buffer, { zoom: 1 });
    sum.add(snapshot.timings[0]);
    onTick(snapshot.timings[0]);
  }
  const pools = Object.entries(snapshot.kinds);
  const outcome = {
    ticks: snapshot.tick,
    hash: runner.hash(),
    state: snapshot.state,
    threads: snapshot.threads.running,
    entities: pools.reduce((total, [, { count }]) => total + count, 0),
    kinds: Object.fromEntries(pools.map(([kind, { count }]) => [kind, count])),
    ...sum.summary(),
  };
  return { outcome, warnings: [...notes, ...lossesOf(snapshot).values()] };
}
