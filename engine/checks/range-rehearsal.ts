// Finds a function of `eachRange` that writes rows which are not its own, or reads those that other ranges write. Now and then its
// ranges are split into two halves and run in both orders, on one thread, and all that they did is undone. Proxies for the columns
// would see each access, but a loop that has once met a proxy stays a dozen times slower.
import { hashOf } from '../formats/hash.ts';
import type { Column } from '../sim/basics/number-types.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { RangeJob } from '../sim/features/guard.ts';

/** After a rehearsal, a function waits for `least` calls, and one more for each `rows` entities in the world. */
export interface Pace {
  least: number;
  rows: number;
}

export const WHILE_PLAYING: Pace = { least: 30, rows: 200 };
export const IN_TESTS: Pace = { least: 0, rows: 4000 };

/** So many values of a feature's arrays cost a rehearsal as much as one row. */
const VALUES_TO_ROW = 16;

const ADVICE = 'Ranges run at the same time, so each may write only its own rows, and read only what no other writes.';
const WAY_OUT = `${ADVICE} Write to another field, or split the system in two.`;

type Columns = Record<string, Column>;

/** What one order of the ranges gave: the kind's columns, and a hash of what each range left for later. */
interface Outcome {
  columns: Columns;
  deferred: string[];
}

export class RangeRehearsals {
  private readonly schedules = new WeakMap<object, { wait: number; held: number }>();

  constructor(private readonly pace: Pace) {}

  /** Returns the rehearsal, if one is due. */
  next(system: object, pools: readonly Pool[]): ((job: RangeJob) => void) | undefined {
    const schedule = this.schedules.get(system) ?? { wait: 0, held: 0 };
    this.schedules.set(system, schedule);
    if (schedule.wait-- > 0) return undefined;
    return (job) => {
      const rows = pools.reduce((sum, { count }) => sum + count, 0);
      const values = [...job.written, ...job.readOnly.values()].reduce((sum, { length }) => sum + length, 0);
      schedule.wait = this.pace.least + Math.floor((rows + values / VALUES_TO_ROW) / this.pace.rows);
      // Any two ranges differ in some bit of their numbers, so in time they fall into different halves.
      rehearse(job, pools, schedule.held++ % Math.max(32 - Math.clz32(job.ranges - 1), 1));
    };
  }
}

function rehearse(job: RangeJob, pools: readonly Pool[], bit: number): void {
  const { own } = job;
  const changing = own ? columnsOf(own) : Object.fromEntries(job.written.entries());
  const before = copyOf(changing);
  const others = pools.filter((pool) => pool !== own);
  const hashes = hashesOf(others, job.readOnly);
  const halfOf = (range: number) => (range >> bit) & 1;

  /** Gives nothing if a range throws, which the real run will report. */
  function runInOrder(firstHalf: number): Outcome | undefined {
    const deferred: string[] = [];
    for (const half of [firstHalf, 1 - firstHalf]) {
      for (let range = 0; range < job.ranges; range++) {
        if (halfOf(range) !== half) continue;
        const left = job.run(range);
        if (!left) return undefined;
        deferred[range] = hashOf(left);
      }
      if (half === firstHalf && own) checkUntouched(own, job, before, (range) => halfOf(range) !== half);
    }
    for (const [name, hash] of hashesOf(others, job.readOnly))
      if (hash !== hashes.get(name))
        throw new Error(
          `it wrote ${name}, which is ${own && !job.readOnly.has(name) ? 'of another kind' : 'not its own'}. ${ADVICE}`,
        );
    return { columns: copyOf(changing), deferred };
  }

  const [one, other] = [0, 1].map((firstHalf) => {
    const outcome = silently(() => runInOrder(firstHalf));
    for (const [name, column] of Object.entries(before)) changing[name].set(column);
    return outcome;
  });
  if (!one || !other) return;
  const differing = Object.keys(before).find((field) => firstDifference(one.columns[field], other.columns[field]) >= 0);
  const differs = differing !== undefined || String(one.deferred) !== String(other.deferred);
  if (own) compare(own, job, before, [one, other], differs && (differing ?? ''));
  else if (differs)
    throw new Error(
      'what it does depends on which part runs first. Parts run at the same time, so each may use only what it is handed, and keep nothing between calls.',
    );
}

function checkUntouched(
  own: Pool,
  { ranges, rows }: RangeJob,
  before: Columns,
  hasWaited: (range: number) => boolean,
): void {
  const columns = columnsOf(own);
  for (const field of numericFieldsOf(own)) {
    const width = columns[field].length / own.count;
    for (let range = 0; range < ranges; range++) {
      if (!hasWaited(range)) continue;
      const index = firstDifference(before[field], columns[field], range * rows * width, (range + 1) * rows * width);
      const row = Math.floor(index / width);
      if (index >= 0) throw new Error(`it wrote ${own.kind.name}.${field} in row ${row}, outside its range. ${ADVICE}`);
    }
  }
}

/** `differing` is the column that the two orders left otherwise, or empty if only what they left for later differs. */
function compare(
  own: Pool,
  { queried }: RangeJob,
  before: Columns,
  outcomes: Outcome[],
  differing: string | false,
): void {
  const [{ name }, fields] = [own.kind, numericFieldsOf(own)];
  const written = fields.filter((field) =>
    outcomes.some(({ columns }) => firstDifference(before[field], columns[field]) >= 0),
  );
  const sought = written.find((field) => queried.has(field));
  if (sought) throw new Error(`it writes ${name}.${sought}, and queries ${name}. ${WAY_OUT}`);
  if (differing === false) return;
  const what = differing && fields.includes(differing) ? `${name}.${differing}` : 'what it does';
  const causes = written.map((field) => `${name}.${field}`).join(', ');
  throw new Error(
    `it writes ${causes || `rows of ${name}`}, and ${what} depends on which range runs first, so it reads rows outside its range. ${WAY_OUT}`,
  );
}

const wordsOf = ({ buffer, byteOffset, byteLength }: Column) => new Int32Array(buffer, byteOffset, byteLength >> 2);

/** A loop that meets every type of array is many times slower than one over words, so that passes over what is the same. */
function firstDifference(one: Column, other: Column, first = 0, end = one.length): number {
  const [ours, theirs, size] = [wordsOf(one), wordsOf(other), one.BYTES_PER_ELEMENT];
  const last = Math.min(end, one.length);
  const lastWord = Math.floor((last * size) / 4);
  let word = Math.floor((first * size) / 4);
  while (word < lastWord && ours[word] === theirs[word]) word++;
  for (let index = Math.max(first, Math.floor((word * 4) / size)); index < last; index++)
    if (one[index] !== other[index] && !Object.is(one[index], other[index])) return index;
  return -1;
}

const numericFieldsOf = ({ kind, compounds }: Pool) => [
  ...Object.keys(kind.fields),
  ...(compounds?.arrays.keys() ?? []),
];

/** What is in use of each column and array, the engine's own too. */
const columnsOf = ({ storage, compounds, count }: Pool): Columns =>
  Object.fromEntries([
    ...Object.entries(storage.columns).map(([name, column]) => [name, column.subarray(0, count)]),
    ...[...(compounds?.arrays ?? [])].map(([name, { values, length }]) => [name, values.subarray(0, count * length)]),
  ]);

const copyOf = (columns: Columns): Columns =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column.slice()]));

function hashesOf(pools: readonly Pool[], more: RangeJob['readOnly']): Map<string, string> {
  const hashes = new Map(Array.from(more, ([name, values]) => [name, hashOf(values)]));
  for (const pool of pools) {
    const columns = columnsOf(pool);
    for (const field of numericFieldsOf(pool)) hashes.set(`${pool.kind.name}.${field}`, hashOf(columns[field]));
  }
  return hashes;
}

/** What a function logs should appear once for each tick. */
function silently<Result>(work: () => Result): Result {
  const { log } = console;
  console.log = () => {};
  try {
    return work();
  } finally {
    console.log = log;
  }
}
