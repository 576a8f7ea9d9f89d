import { parseNumber, parseWholeNumber } from '../config/typed-text.ts';
import { InputError } from '../config/input-error.ts';
import { describeDifference } from '../formats/digests.ts';
import { LAST_TICK } from '../history/recording/recording.ts';
import type { Percentiles } from '../profile/percentiles.ts';
import type { TickTiming } from '../profile/timings.ts';
import { toTrace } from '../profile/trace.ts';
import type { ReplayVerdict } from '../protocol/history.ts';
import type { EntityRow } from '../protocol/service.ts';
import { prepareOutput, progressLine, readArguments, readSource, type Command } from './command.ts';
import { openGame, play, readThreads, readTicks, RUN_OPTIONS, RUN_USAGE, type Outcome } from './headless.ts';
import type { TestGame } from '../testing/test-game.ts';
import { cellOf, formatTable, short } from './table.ts';

/** The most ticks in a trace. That of a longer run holds the last ones. */
const MAX_TRACED_TICKS = 36_000;

const OPTIONS = {
  ...RUN_OPTIONS,
  seed: { type: 'string' },
  replay: { type: 'string' },
  script: { type: 'string' },
  dump: { type: 'string' },
  trace: { type: 'string' },
  budget: { type: 'string' },
} as const;

export const run: Command = {
  usage: `emberfield run GAME [options]

Runs a game in Node, with no browser. GAME is a game's file or folder, or the name of a bundled game or example.

${RUN_USAGE}
  --seed N              default 1
  --replay FILE         play a replay, to its end unless --ticks is given; exit 1 if it comes out otherwise
  --script FILE         a module that plays: its default export is called with a test game before each tick
  --dump KIND           also list that kind's entities
  --trace FILE          write the ticks as a trace for Perfetto or DevTools
  --budget MS           exit 1 if the 99th percentile tick takes longer`,

  prepare(args) {
    const [name, options] = readArguments(args, 'game', OPTIONS);
    const { scene, state, set, dump, until } = options;
    const seed = parseWholeNumber('--seed', options.seed ?? '1');
    const ticks = readTicks(options.ticks, options.replay === undefined ? undefined : LAST_TICK);
    const threads = readThreads(options.threads);
    const budget = options.budget === undefined ? Infinity : parseNumber(options.budget);
    if (!(budget > 0)) throw new Error('--budget must be above 0 ms.');
    const clash = (['scene', 'state', 'seed', 'set', 'script'] as const).find(
      (option) => options[option] !== undefined,
    );
    if (options.replay !== undefined && clash) throw new Error(`--${clash} can't go with --replay, which has its own.`);

    return async () => {
      if (options.script !== undefined) readSource(options.script); // which says why it can't be read
      const bundle = await openGame(name, options, threads);
      const { game, files, threadPool, Runner, openReplay } = bundle;
      const opened = options.replay === undefined ? undefined : openReplay(game, files, readSource(options.replay));
      const runner = (opened?.runner ?? Runner.start(game, files, { scene, state, set, seed })).useThreadPool(
        threadPool,
      );
      for (const problem of opened?.problems ?? []) console.error(problem);
      if (dump !== undefined) runner.entities(dump); // a wrong name should not wait for a long run
      const writeTrace = options.trace === undefined ? undefined : prepareOutput(options.trace);
      const lastTick = opened && options.ticks === undefined ? runner.timeline.end : ticks;

      const traced: TickTiming[] = [];
      const progress = progressLine();
      const onTick = (timing: TickTiming) => {
        if (writeTrace && traced.push(timing) > 2 * MAX_TRACED_TICKS) traced.splice(0, MAX_TRACED_TICKS);
        progress(() => `tick ${timing.tick} of ${lastTick}`);
      };
      const act =
        options.script === undefined ? undefined : playerOf(options.script, bundle.script, new bundle.TestGame(runner));
      const { outcome, warnings } = play(runner, lastTick, until, onTick, act);
      writeTrace?.(toTrace(traced.slice(-MAX_TRACED_TICKS)));
      const { difference, verdict } = runner.timeline;
      const rows = dump === undefined ? undefined : runner.entities(dump);
      const report = { ...outcome, replay: verdict, differsAt: difference?.tick, differsIn: difference?.parts, rows };
      console.log(options.json ? JSON.stringify(report) : formatReport(report));

      const { p99 } = outcome.tickMs;
      const faults = [
        difference && `The run differs from the replay, first in ${describeDifference(difference)}.`,
        p99 > budget && `The 99th percentile tick takes ${p99.toFixed(3)} ms, and the budget is ${budget} ms.`,
      ].filter(Boolean);
      for (const message of [...warnings, ...faults]) console.error(message);
      return Number(faults.length > 0);
    };
  },
};

/** Returns the function that lets a script give its input for the coming tick. */
function playerOf(path: string, script: unknown, game: TestGame): () => void {
  if (typeof script !== 'function') throw new InputError(`${path} must have a function as its default export.`);
  return () => {
    const { context } = game;
    const { tick } = context;
    if (script(game) instanceof Promise || game.context !== context || context.tick !== tick)
      throw new InputError(
        `${path} is called before each tick. It may give input and read the game, and not step it or await.`,
      );
  };
}

function formatReport({
  ticks,
  hash,
  state,
  threads,
  serialShare,
  entities,
  kinds,
  tickMs,
  systems,
  counters,
  rows,
  replay,
}: Outcome & { rows?: EntityRow[]; replay?: ReplayVerdict }): string {
  const times = ({ p50, p95, p99, max }: Percentiles) => [p50, p95, p99, max].map((ms) => ms.toFixed(3));
  const percent = (share: number) => `${Math.round(share * 100)}%`;
  const shared = (...cells: string[]) => (threads > 1 ? cells : []);
  const counts = Object.entries(kinds).map(([kind, count]) => `${count} ${kind}`);
  const parts = [
    `${ticks} ticks, state ${state}, hash ${hash}\n${entities} entities: ${counts.join(', ')}` +
      (threads > 1 ? `\n${threads} threads, with ${percent(serialShare)} of the time on one alone` : ''),
    formatTable([
      ['ms', 'p50', 'p95', 'p99', 'worst', 'share', 'ns each', ...shared('parallel', 'waiting')],
      ...systems.map((system) => [
        system.name,
        ...times(system),
        percent(system.share),
        system.nsPerEntity.toFixed(1),
        ...shared(percent(system.parallel), percent(system.waiting)),
      ]),
      ['tick', ...times(tickMs), '', '', ...shared('', '')],
    ]),
  ];
  if (Object.keys(counters).length > 0)
    parts.push(formatTable(Object.entries(counters).map(([name, value]) => [name, short(value)])));
  if (rows?.length)
    parts.push(formatTable([Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(cellOf))]));
  if (replay === 'matches') parts.push('The run matches the replay.');
  return parts.join('\n\n');
}
