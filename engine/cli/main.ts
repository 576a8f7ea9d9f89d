import { parseArgs } from 'node:util';
import { unknownName } from '../config/input-error.ts';
import { parseWholeNumber } from '../config/typed-text.ts';
import type { Percentiles } from '../profile/percentiles.ts';
import { run, type RunReport } from './run.ts';
import { formatTable } from './table.ts';

const USAGE = `Usage: emberfield run GAME [options]

Runs a game in Node, with no browser. GAME is a bundled game's name or a game's folder.

  --scene NAME_OR_FILE  the scene (default: the game's own)
  --state NAME          the state to start in (default: the scene's own)
  --seed N              default 1
  --ticks N             default 600
  --set PATH=VALUE      a config value; may be repeated
  --dump KIND           also list that kind's entities
  --json                print one JSON object`;

const OPTIONS = {
  scene: { type: 'string' },
  state: { type: 'string' },
  seed: { type: 'string', default: '1' },
  ticks: { type: 'string', default: '600' },
  set: { type: 'string', multiple: true },
  dump: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

/** The most ticks in one run: 46 hours of a game, whose timings still fit in memory. */
const MAX_TICKS = 10_000_000;

function readCall(args: string[]) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return undefined;
  const [command, game, extra] = positionals;
  if (command === undefined) throw new Error('expected a command.');
  if (command !== 'run') throw new Error(unknownName('command', command, ['run']));
  if (game === undefined || extra !== undefined) throw new Error('run takes one game.');
  const seed = parseWholeNumber('--seed', values.seed);
  return { ...values, game, seed, ticks: parseWholeNumber('--ticks', values.ticks, MAX_TICKS) };
}

function formatReport({ ticks, hash, state, entities, kinds, tickMs, systems, rows }: RunReport): string {
  const times = ({ p50, p95, p99, max }: Percentiles) => [p50, p95, p99, max].map((ms) => ms.toFixed(3));
  const counts = Object.entries(kinds).map(([kind, count]) => `${count} ${kind}`);
  const parts = [
    `${ticks} ticks, state ${state}, hash ${hash}\n${entities} entities: ${counts.join(', ')}`,
    formatTable([
      ['ms', 'p50', 'p95', 'p99', 'max'],
      ...systems.map((system) => [system.name, ...times(system)]),
      ['tick', ...times(tickMs)],
    ]),
  ];
  const short = (value: number) => String(Number.isInteger(value) ? value : Number(value.toFixed(3)));
  if (rows?.length)
    parts.push(formatTable([Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(short))]));
  return parts.join('\n\n');
}

/** Returns the exit code: 0 for success, 1 for a fault in the input or the game, 2 for a wrong call. */
export async function main(args: string[]): Promise<number> {
  let call: ReturnType<typeof readCall>;
  try {
    call = readCall(args);
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    return 2;
  }
  if (!call) {
    console.log(USAGE);
    return 0;
  }
  try {
    const report = await run(call, (message) => console.error(message));
    console.log(call.json ? JSON.stringify(report) : formatReport(report));
    return 0;
  } catch (error) {
    console.error(error instanceof Error ? error.message : String(error));
    return 1;
  }
}
