import { digestOf } from '../formats/hash.ts';
import { walkData } from '../formats/plain-data.ts';
import type { Tick } from '../sim/game/tick.ts';

/**
 * An array that is read is hashed before and after. A call earns the hashing of this many values, and while more than that was
 * spent, arrays go unwatched. So a small game is watched in every call, and a large one in enough to find a mistake.
 */
const VALUES_FOR_CALL = 20_000;

function changeError(what: string): Error {
  return new Error(
    `it changed ${what}. hud and draw run for each snapshot and not for each tick, so they may only read. Move the change into a system.`,
  );
}

/** The state that is small enough to compare whole, by name. */
function smallStateOf({ world, random, states }: Tick): Record<string, string> {
  const marks = [...world.features].flatMap(([{ watched }, state]) =>
    watched ? [[watched.what, watched.mark(state)]] : [],
  );
  const parts = {
    'the random numbers': [...random.checkpoint()],
    'the states': states.pending,
    ...Object.fromEntries(marks),
  };
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, JSON.stringify(part)]));
}

/** Runs `hud` and `draw`, and throws if they change the state. */
export class ReadOnlyWatch {
  private credit = 0;
  /** The arrays and the data that the running function has taken, each with its name and its digest at that moment. */
  private taken?: Map<object, { name: string; digest(): number; before: number }>;
  private readonly standIns = new WeakMap<object, object>();

  run<Result>(tick: Tick, read: (tick: Tick) => Result): Result {
    const { pools } = tick.world.entities;
    const columns = pools.map((pool) => pool.columns);
    const before = smallStateOf(tick);
    this.credit = Math.min(this.credit + VALUES_FOR_CALL, VALUES_FOR_CALL);
    const taken = (this.taken = this.credit > 0 ? new Map() : undefined);
    for (const pool of pools) {
      const [{ name }, { compounds }] = [pool.kind, pool];
      const used = (field: string) => pool.count * (compounds?.arrays.get(field)?.length ?? 1);
      Object.assign(pool, { columns: this.watched(pool.columns, name, used) });
      // An entity object gives an array or data without going through the columns.
      if (compounds)
        compounds.get = (row, field) =>
          this.take(`${name}.${field}`, Object.getPrototypeOf(compounds).get.call(compounds, row, field));
      pool.onWrite = () => {
        throw changeError(`the pool of ${name}`);
      };
      pool.watchWrites();
    }
    try {
      const result = read({ ...tick, variables: this.watched(tick.variables, 'variables') });
      for (const [name, state] of Object.entries(smallStateOf(tick)))
        if (state !== before[name]) throw changeError(name);
      for (const { name, digest, before: earlier } of taken?.values() ?? [])
        if (digest() !== earlier) throw changeError(name);
      return result;
    } finally {
      this.taken = undefined;
      pools.forEach((pool, index) => Object.assign(pool, { columns: columns[index], onWrite: undefined }));
      for (const { compounds } of pools) if (compounds) Reflect.deleteProperty(compounds, 'get');
    }
  }

  /** A stand-in for a pool's columns or the variables, which refuses writes and notes each array that is taken from it. */
  private watched<Real extends object>(real: Real, owner: string, used?: (key: string) => number): Real {
    if (this.standIns.has(real)) return this.standIns.get(real) as Real;
    const standIn = {};
    for (const key of Object.keys(real)) {
      const name = `${owner}.${key}`;
      Object.defineProperty(standIn, key, {
        enumerable: true,
        get: () => this.take(name, real[key as keyof Real], used?.(key)),
        set() {
          throw changeError(name);
        },
      });
    }
    this.standIns.set(real, Object.seal(standIn));
    return standIn as Real;
  }

  private take<Value>(name: string, value: Value, used?: number): Value {
    if (typeof value !== 'object' || value === null || !this.taken || this.taken.has(value)) return value;
    const values = ArrayBuffer.isView(value) ? (value as unknown as Uint8Array).subarray(0, used) : undefined;
    const walked = values ? undefined : walkData(name, value);
    const digest = () => (values ? digestOf(values) : walkData(name, value).digest);
    this.taken.set(value, { name, digest, before: walked?.digest ?? digest() });
    this.credit -= values?.length ?? walked!.bytes;
    return value;
  }
}
