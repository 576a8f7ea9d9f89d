import { InputError, quote } from '../config/input-error.ts';
import { listSettings, type Settings } from '../config/schema.ts';
import { parseRange, parseWholeNumber } from '../config/typed-text.ts';
import type { ConfigValue, ConfigValues } from '../config/values.ts';
import { toCsv } from '../profile/csv.ts';
import { measuresOf, type TickTiming } from '../profile/timings.ts';
import { prepareOutput, progressLine, readArguments, type Command } from './command.ts';
import { openGame, play, readThreads, readTicks, RUN_OPTIONS, RUN_USAGE } from './headless.ts';
import { sweepPage, type SweepPoint } from './sweep-page.ts';
import { formatTable, short } from './table.ts';

const MAX_RUNS = 10_000;
const WARM_UP_RUNS = 2;

const OPTIONS = {
  ...RUN_OPTIONS,
  vary: { type: 'string', multiple: true },
  seeds: { type: 'string' },
  csv: { type: 'string' },
  html: { type: 'string' },
} as const;

/** `speed=100..400:4` is four values from 100 to 400, and `speed=100,250` those two. */
function readAxis(settings: Settings, typed: string): [string, ConfigValue[]] {
  const [, name, range] = /^([^=]+)=(.+)$/.exec(typed) ?? [];
  if (!name) throw new InputError(`--vary takes PATH=FROM..TO:COUNT or PATH=A,B,C, not ${quote(typed)}.`);
  return [name.trim(), parseRange(settings, name.trim(), range, MAX_RUNS)];
}

export const sweep: Command = {
  usage: `emberfield sweep GAME --vary PATH=VALUES [options]

Runs a game for each value, over several seeds, and reports the mean tick cost and the game's own counters.

  --vary PATH=VALUES    FROM..TO:COUNT, or A,B,C; give it twice for a grid
  --seeds N             seeds 1 to N; default 3
${RUN_USAGE}
  --csv FILE            also write a row for each run
  --html FILE           also write a page with charts`,

  prepare(args) {
    const [name, options] = readArguments(args, 'game', OPTIONS);
    const { scene, state, set, until, vary = [] } = options;
    const [seeds, ticks] = [parseWholeNumber('--seeds', options.seeds ?? '3', MAX_RUNS), readTicks(options.ticks)];
    const threads = readThreads(options.threads);
    if (vary.length < 1 || vary.length > 2) throw new Error('sweep takes --vary once or twice.');
    if (seeds < 1) throw new Error('--seeds must be at least 1.');

    return async () => {
      const { game, files, threadPool, Runner } = await openGame(name, options, threads);
      const axes = vary.map((typed) => readAxis(listSettings(game.config), typed));
      const paths = axes.map(([path]) => path);
      if (paths[0] === paths[1]) throw new InputError(`--vary names ${paths[0]} twice.`);
      const total = axes.reduce((product, [, values]) => product * values.length, seeds);
      if (total > MAX_RUNS) throw new InputError(`that is ${total} runs, and the most is ${MAX_RUNS}.`);
      const grid = axes.reduce<ConfigValues[]>(
        (all, [path, values]) => all.flatMap((point) => values.map((value) => ({ ...point, [path]: value }))),
        [{}],
      );
      const [writeCsv, writePage] = [options.csv, options.html].map((path) =>
        path === undefined ? undefined : prepareOutput(path),
      );

      const progress = progressLine();
      function playOnce(values: ConfigValues, seed: number, lastTick: number, onTick: (timing: TickTiming) => void) {
        const runner = Runner.start(game, files, { scene, state, set, seed }, values).useThreadPool(threadPool);
        const { outcome } = play(runner, lastTick, until, onTick);
        runner.simulation.retire();
        return outcome;
      }
      // Otherwise the first value would be charged for compiling the game.
      for (let run = 0; run < WARM_UP_RUNS; run++)
        playOnce(grid[0], 1, Math.min(ticks, 600), () => progress(() => 'warming up'));
      let begun = 0;
      const points = grid.map((values): SweepPoint => {
        const runs = Array.from({ length: seeds }, (_, index) => {
          begun++;
          const outcome = playOnce(values, index + 1, ticks, ({ tick }) =>
            progress(() => `run ${begun} of ${total}, tick ${tick}`),
          );
          return { ...measuresOf(outcome), ticks: outcome.ticks, entities: outcome.entities };
        });
        return { values, runs };
      });

      const measures = [
        ...new Set([
          'p50 ms',
          'p99 ms',
          'ticks',
          'entities',
          ...points.flatMap(({ runs }) => runs.flatMap(Object.keys)),
        ]),
      ];
      const mean = ({ runs }: SweepPoint, measure: string) =>
        runs.reduce((sum, run) => sum + (run[measure] ?? 0), 0) / runs.length;
      const table = [
        [...paths, ...measures],
        ...points.map((point) => [
          ...Object.values(point.values).map(String),
          ...measures.map((measure) => short(mean(point, measure))),
        ]),
      ];
      console.log(options.json ? JSON.stringify({ points }) : formatTable(table));
      writeCsv?.(
        toCsv([
          [...paths, 'seed', ...measures],
          ...points.flatMap(({ values, runs }) =>
            runs.map((run, index) => [
              ...Object.values(values),
              index + 1,
              ...measures.map((measure) => run[measure] ?? 0),
            ]),
          ),
        ]),
      );
      writePage?.(sweepPage({ title: `${game.name}: ${paths.join(' and ')}`, axes, points, measures, table }));
      return 0;
    };
  },
};
