// The regions of the heap and the kernels of a game's own feature.
import { InputError, quote, unknownName } from '../../config/input-error.ts';
import type { Column, FieldType } from '../basics/number-types.ts';
import type { Entities } from '../entities/entities.ts';
import { columnOf } from '../entities/named-fields.ts';
import { readPart, type Part } from '../entities/part.ts';
import type { Pool } from '../entities/pool.ts';
import type { ChunkedKernel, Heap } from '../memory/heap.ts';
import { findSection, Section, type KernelModule } from '../memory/kernel-module.ts';
import { MOST_ARGUMENTS } from '../threads/job-board.ts';

/** Some of the memory that all threads share. It may move between ticks, so take both of these anew in each. */
export interface FeatureRegion<Values extends Column> {
  readonly values: Values;
  /** Where kernels find it. */
  readonly address: number;
}

/** A feature's part of the memory that all threads share, and its kernels, which work on that. */
export interface FeatureMemory {
  /**
   * A region of zeros. Ask for it in `create`, and use it from `start` on. A length that is a function is asked again before each tick, and
   * the region grows to at least that. Such a region keeps what it holds, and is never cleared.
   */
  reserve<Values extends Column>(type: FieldType<Values>, length: number | (() => number)): FeatureRegion<Values>;
  /** Working space of at least so many bytes, which grows likewise. It is the engine's too, so what it holds lasts only until your code returns. */
  reserveScratch(bytes: () => number): { readonly address: number };
  /** Asks the regions' lengths again at once, and runs `open` on every thread. Call it only in `restore`, where no code holds a view. */
  layOut(): void;
  /** This thread's number, which is below 16. It is 0 on the tick's own. */
  readonly thread: number;
  /** A view of any part of the memory, good for this tick. */
  view<Values extends Column>(type: FieldType<Values>, address: number, length: number): Values;
  /** The address of the descriptor by which the kernels' library reads a pool, and its kind's id in handles. */
  describe(pool: Pool): { address: number; id: number };
  /** A field's column as `readValue` takes it: its address and its type. */
  columnOf(pool: Pool, field: string): [address: number, type: number];
  /** An option such as `only`: the value that is wanted, and then its column's address, its type, and 1 for `not`. */
  describePart(pool: Pool, part: Part): [value: number, words: number[]];
  /** Writes the table of 512 bytes by which `rowOf` finds a handle's entity. */
  listPools(address: number): void;
  /** Calls a kernel on this thread. */
  call(kernel: string, ...values: number[]): number;
  /** Calls a kernel with `first`, `end`, `scratch` and the values, for stretches of 0 to `count` on all threads. Returns the sum of its results. A stretch is a multiple of `grain`, by default 1,024. */
  run(kernel: string, job: { count: number; grain?: number; values?: readonly number[] }): number;
}

/** Returns the bytes if they are a module that can run on the heap. */
export function checkKernels(feature: string, file: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(file);
  const fault = (what: string) => new InputError(`the kernels of feature ${quote(feature)} ${what}`);
  if (!WebAssembly.validate(bytes)) throw fault('are no WebAssembly module.');
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
  if (imports.length !== 1 || imports[0].kind !== 'memory')
    throw fault('must import their memory, and nothing else. Compile them with --importMemory.');
  if (findSection(bytes, Section.data))
    throw fault("have data of their own, which would overwrite the engine's. Keep tables in a region.");
  return bytes;
}

/** What has to grow takes this many times the length that it needs, so that it seldom has to. */
const GROWTH = 1.25;

export class OwnMemory implements FeatureMemory {
  /** Each reserves a region, and returns the function that takes its view. There are none once they have run. */
  private wanted?: (() => () => void)[] = [];
  private kernels?: () => Record<string, ChunkedKernel>;
  /** Each says whether a length is more than it was given. */
  private readonly needs: (() => boolean)[] = [];

  constructor(
    private readonly feature: string,
    private readonly heap: Heap,
    private readonly entities: Entities,
    private readonly module?: KernelModule<Record<string, ChunkedKernel>>,
  ) {}

  reserve<Values extends Column>(type: FieldType<Values>, length: number | (() => number)): FeatureRegion<Values> {
    const { heap } = this;
    const granted = typeof length === 'function' ? this.growing(length) : this.checked(length);
    let view: Values | undefined;
    this.want(() => {
      const region = heap.reserve(type, granted, typeof length === 'function' ? undefined : 0);
      return () => (view = heap.view(region));
    });
    const placed = () => view ?? this.refuseEarlyUse();
    return {
      get values() {
        return placed();
      },
      get address() {
        return placed().byteOffset;
      },
    };
  }

  reserveScratch(bytes: () => number): { readonly address: number } {
    const [{ heap }, granted] = [this, this.growing(bytes)];
    this.want(() => (heap.reserveScratch(granted), () => {}));
    return {
      get address() {
        return heap.scratch;
      },
    };
  }

  view<Values extends Column>(type: FieldType<Values>, address: number, length: number): Values {
    return this.heap.view({ type, address, length });
  }

  describe({ storage, id }: Pool): { address: number; id: number } {
    return { address: storage.address, id };
  }

  columnOf(pool: Pool, field: string): [number, number] {
    return columnOf(pool, field, field, 'any');
  }

  describePart(pool: Pool, part: Part): [number, number[]] {
    return readPart(pool, part);
  }

  listPools(address: number): void {
    this.entities.describePools(address);
  }

  get thread(): number {
    return this.heap.lane;
  }

  layOut(): void {
    this.heap.layOut();
  }

  /** @internal Lays the heap out again if anything has outgrown its room. None of the game's code may hold a view then. */
  fit(): void {
    if (this.needs.some((isShort) => isShort())) this.heap.layOut();
  }

  call(kernel: string, ...values: number[]): number {
    return Reflect.apply(this.named(kernel, values, 0), undefined, values) ?? 0;
  }

  run(kernel: string, { count, grain = 1024, values = [] }: Parameters<FeatureMemory['run']>[1]): number {
    if (![count, grain].every(Number.isInteger) || count < 0 || grain < 1)
      throw this.fault(`needs whole numbers as count and grain, not ${quote(count)} and ${quote(grain)}.`);
    if (values.length > MOST_ARGUMENTS) throw this.fault(`can give a kernel at most ${MOST_ARGUMENTS} values.`);
    return this.heap.runInChunks(this.named(kernel, values, 3), count, grain, [...values]);
  }

  /** @internal */
  place(): () => void {
    const openers = this.wanted!.map((reserve) => reserve());
    this.wanted = undefined;
    this.kernels = this.module && this.heap.reserveKernels(this.module);
    return () => openers.forEach((open) => open());
  }

  private want(reserve: () => () => void): void {
    if (!this.wanted) throw this.fault('may reserve memory only in create.');
    this.wanted.push(reserve);
  }

  private checked(length: number): number {
    if (!Number.isInteger(length) || length < 0) throw this.fault(`can't reserve ${quote(length)} values.`);
    return length;
  }

  /** The first length is taken as it is, since many never grow. */
  private growing(needed: () => number): () => number {
    let granted = 0;
    this.needs.push(() => needed() > granted);
    return () => {
      const length = this.checked(needed());
      return (granted = length > granted ? Math.ceil(length * (granted > 0 ? GROWTH : 1)) : granted);
    };
  }

  /** A value that is missing would be the address 0, in the engine's own memory. */
  private named(name: string, values: readonly unknown[], given: number): ChunkedKernel {
    if (!this.module) throw this.fault('has no "kernels".');
    const kernels = this.kernels?.() ?? this.refuseEarlyUse();
    if (!kernels[name]) throw new InputError(unknownName('kernel', name, Object.keys(kernels)));
    const wanted = kernels[name].length - given;
    if (values.length !== wanted || values.some((value) => typeof value !== 'number'))
      throw this.fault(`must give ${name} ${wanted} values, all numbers. For a region, give its address.`);
    return kernels[name];
  }

  private refuseEarlyUse(): never {
    throw this.fault('has no memory until its create has returned. Fill it in start.');
  }

  private fault(what: string): Error {
    return new Error(`feature ${quote(this.feature)} ${what}`);
  }
}
