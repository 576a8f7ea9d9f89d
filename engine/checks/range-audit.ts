// Finds a function of `eachRange` that writes rows which are not its own, or reads those that other ranges write. Its columns are
// swapped for proxies, which are many times slower, so only tests do this, and in a large kind only for some ranges of each tick.
import type { Column } from '../sim/entities/fields.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { RangeHooks, RuleGuard } from '../sim/rules/guard.ts';

/** Each call of a system earns this many reads and writes. */
const ACCESSES_FOR_CALL = 4000;
const ADVICE = 'Ranges run at the same time, so each may write only its own rows, and read only what no other writes.';
const CHANGERS = ['sort', 'reverse', 'copyWithin'];

/** What is known of one function. */
interface Findings {
  credit: number;
  /** The range at which its audit goes on. */
  next: number;
  written: Set<string>;
  /** For each of its kind's fields that it read outside its range: how. */
  foreign: Map<string, string>;
}

export class RangeAudit {
  private readonly findings = new WeakMap<object, Findings>();
  private readonly proxies = new WeakMap<object, Record<string, Column>>();
  private now!: { found: Findings; own: Pool; hooks: RangeHooks };

  readonly begin: NonNullable<RuleGuard<never>['auditRanges']> = (system, own, pools, hooks, ranges) => {
    const found = this.findings.get(system) ?? { credit: 0, next: 0, written: new Set(), foreign: new Map() };
    this.findings.set(system, found);
    found.credit = Math.min(found.credit + ACCESSES_FOR_CALL, ACCESSES_FOR_CALL);
    const start = found.next % ranges;
    return (range, run) => {
      if (found.credit <= 0 || range < start) return run(range);
      found.next = range + 1;
      this.now = { found, own, hooks };
      const columns = pools.map((pool) => pool.columns);
      pools.forEach((pool) => pool.showColumns(this.proxiesOf(pool)));
      hooks.deferred.onPlace = () => ['x', 'y'].forEach((field) => this.note(field, true));
      hooks.onQuery = (pool, team) => {
        for (const field of pool === own ? [...own.storage.bodyFields, ...(team ? [team] : [])] : [])
          this.note(field, false, `queries ${own.kind.name}`);
      };
      try {
        return run(range);
      } finally {
        hooks.deferred.onPlace = hooks.onQuery = undefined;
        pools.forEach((pool, index) => pool.showColumns(columns[index]));
      }
    };
  };

  private proxiesOf(pool: Pool): Record<string, Column> {
    const { columns } = pool;
    if (!this.proxies.has(columns)) {
      const watched = Object.entries(columns).map(([field, column]) => [field, this.watched(pool, field, column, 0)]);
      this.proxies.set(columns, Object.fromEntries(watched));
    }
    return this.proxies.get(columns)!;
  }

  /** `offset` is the row of the array's first value. */
  private watched(pool: Pool, field: string, column: Column, offset: number): Column {
    const access = (isWrite: boolean, first: number, end = first + 1) =>
      this.access(pool, field, isWrite, offset + first, offset + end);
    const stretch = (first?: number, end?: number) => {
      const part = column.subarray(first, end);
      const start = (part.byteOffset - column.byteOffset) / column.BYTES_PER_ELEMENT;
      return [start, start + part.length] as const;
    };
    const call = (name: string, values: never[]) => {
      if (name === 'subarray')
        return this.watched(pool, field, column.subarray(...values), offset + stretch(...values)[0]);
      if (name === 'fill') access(true, ...stretch(values[1], values[2]));
      else if (name === 'set') access(true, values[1] ?? 0, (values[1] ?? 0) + (values[0] as Column).length);
      else access(CHANGERS.includes(name), ...(name === 'slice' ? stretch(...values) : stretch()));
      return Reflect.apply(Reflect.get(column, name), column, values);
    };
    const isIndex = (key: string | symbol) => typeof key === 'string' && key[0] <= '9' && Number(key) in column;
    return new Proxy(column, {
      get(_, key) {
        const value = Reflect.get(column, key);
        if (isIndex(key)) access(false, Number(key));
        return typeof value === 'function' && key !== 'constructor'
          ? (...values: never[]) => call(key as string, values)
          : value;
      },
      set(_, key, value) {
        if (isIndex(key)) access(true, Number(key));
        return Reflect.set(column, key, value);
      },
    });
  }

  private access(pool: Pool, field: string, isWrite: boolean, first: number, end: number): void {
    const { found, own, hooks } = this.now;
    const { first: ownFirst, end: ownEnd } = hooks.deferred;
    found.credit--;
    if (first >= end || (end === first + 1 && hooks.deferred.isStaged(pool, first))) return;
    const isOwn = pool === own && first >= ownFirst && end <= ownEnd;
    if (isOwn || (pool !== own && !isWrite)) return isWrite ? this.note(field, true) : undefined;
    const row = pool === own && first >= ownFirst && first < ownEnd ? ownEnd : first;
    const where = `${pool.kind.name}.${field} in row ${row}, outside its range of ${own.kind.name} rows ${ownFirst} to ${ownEnd - 1}`;
    if (isWrite) throw new Error(`it wrote ${where}. ${ADVICE}`);
    this.note(field, false, `reads ${where}`);
  }

  private note(field: string, isWrite: boolean, how = ''): void {
    const { found, own } = this.now;
    if (isWrite) found.written.add(field);
    else if (!found.foreign.has(field)) found.foreign.set(field, how);
    if (found.written.has(field) && found.foreign.has(field))
      throw new Error(
        `it writes ${own.kind.name}.${field}, and ${found.foreign.get(field)}. ${ADVICE} Write to another field, or split the system in two.`,
      );
  }
}
