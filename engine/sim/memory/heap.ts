import { InputError } from '../../config/input-error.ts';
import { f64, i32, u8, type Column, type FieldType } from '../basics/number-types.ts';
import type { ThreadPool } from '../threads/thread-pool.ts';
import type { Kernels } from './compiled.ts';
import { ENGINE_KERNELS, type KernelModule } from './kernel-module.ts';
import { FIRST_LOCAL, Local } from './layout.ts';
import { bytesOf, LINE_BYTES, MAX_BYTES, moveRegions, pagesOf, planRegions, valueOf } from './regions.ts';
import type { Length, Region, Reservation } from './regions.ts';
import { takeSharedMemory } from './shared-memory.ts';

/** The grain of a kernel that takes about a nanosecond a row. */
export const LIGHT_ROWS = 4096;

/** What a helper thread needs to see a heap as its owner does. */
export interface SharedHeap {
  memory: WebAssembly.Memory;
  /** A task's number is its place among the exports of all these. */
  modules: WebAssembly.Module[];
  lanes: number;
  places: { address: number; length: number }[];
}

/** A kernel that takes a stretch of something, a thread's block, and values of its own. */
export type ChunkedKernel = (first: number, end: number, local: number, ...values: number[]) => number | void;

/** The kernels that take a stretch of something and a thread's block, and the rest of their parameters. */
type Chunked = {
  [Name in keyof Kernels as Parameters<Kernels[Name]>[2] extends number ? Name : never]: Kernels[Name] extends (
    first: number,
    end: number,
    local: number,
    ...rest: infer Rest
  ) => unknown
    ? Rest
    : never;
};

/**
 * The one WebAssembly memory of a simulation, and the kernels that work on it. Growing or sharing the memory leaves every view
 * of it behind, so features first reserve regions, and take their views whenever it has been laid out. That never happens while
 * a game's own code runs.
 */
export class Heap {
  kernels: Kernels;
  /** The address of working space, which any kernel call may overwrite. */
  scratch = 0;
  scratchBytes = 0;
  /** The number of threads that have a block, and this thread's number and block. */
  lanes = 1;
  readonly lane: number;
  readonly local: number;
  /** What a kernel is told beyond its parameters. */
  request!: Int32Array;
  /** In a shared memory: where snapshots are packed. Nothing else ever lies there, so the page can read it during a tick. */
  snapshotBuffer?: { address: number; bytes: number };
  /** Another object after each layout. */
  sharedState?: SharedHeap;
  /** While it is set, it may give an array that will hold a copy of a view once the checkpoint is taken. */
  copyToArena?: <Values extends Column>(values: Values) => Values | undefined;
  private sharer?: ThreadPool;
  private results!: Float64Array;
  private memory: WebAssembly.Memory;
  private regions: Reservation[] = [];
  private scratchNeeds: Length[] = [];
  private snapshotNeed: Length = 0;
  private openers: (() => void)[] = [];
  private modules: KernelModule[] = [ENGINE_KERNELS];
  private tasks: unknown[] = [];

  /** With `owners`, it is a helper thread's view of another's heap. */
  constructor(private readonly owners?: SharedHeap & { lane: number }) {
    this.memory = owners?.memory ?? new WebAssembly.Memory({ initial: 1 });
    this.kernels = ENGINE_KERNELS.on(this.memory);
    [this.lane, this.lanes] = [owners?.lane ?? 0, owners?.lanes ?? 1];
    this.local = FIRST_LOCAL + this.lane * Local.stride;
  }

  /** The second result of the last kernel that has one. */
  get result(): number {
    return this.results[0];
  }

  get bytes(): number {
    return this.memory.buffer.byteLength;
  }

  get isOwner(): boolean {
    return !this.owners;
  }

  /** The thread pool whose helpers work on this heap, if any do. */
  get threadPool(): ThreadPool | undefined {
    const { sharer } = this;
    return sharer?.board && !sharer.isBusy && !sharer.rest.isResting && sharer.sharedMemory?.user === this
      ? sharer
      : undefined;
  }

  /** Moves into a memory that other threads can see, and starts the helpers. It lays the heap out again. */
  share(threadPool: ThreadPool): void {
    if (this.sharer || !threadPool.canShare) return;
    this.sharer = threadPool;
    this.layOut();
    threadPool.start();
  }

  /** Lets the next heap have the shared memory. This one must not be used again. */
  release(): void {
    const { sharedMemory } = this.sharer ?? {};
    if (sharedMemory?.user === this) sharedMemory.user = undefined;
  }

  /**
   * Runs a kernel over 0 to `count`, and returns the sum of its results. With helpers it is cut into multiples of `grain`, which
   * should be some microseconds of work. No kernel's outcome depends on where it is cut.
   */
  inChunks<Name extends keyof Chunked>(name: Name, count: number, grain: number, ...values: Chunked[Name]): number {
    return this.runInChunks(this.kernels[name] as ChunkedKernel, count, grain, values as number[]);
  }

  /** The same for a kernel of any module that was reserved. */
  runInChunks(kernel: ChunkedKernel, count: number, grain: number, values: number[]): number {
    const { local, threadPool } = this;
    if (!threadPool || count < grain * 2) return kernel(0, count, local, ...values) ?? 0;
    const work = (first: number, end: number) => kernel(first, end, local, ...values);
    return threadPool.run(this.tasks.indexOf(kernel), values, count, grain, work);
  }

  /** Visits, in order, the rows that a kernel marked with a byte each. */
  eachMarked(address: number, length: number, visit: (row: number) => void): void {
    const marks = this.view({ type: u8, address, length });
    for (let row = marks.indexOf(1); row >= 0; row = marks.indexOf(1, row + 1)) visit(row);
  }

  /** Gives up every region, and lays the heap out for these users. The memory is kept, and is not cleared. */
  assign(users: readonly { reserve?(heap: Heap): (() => void) | undefined }[]): void {
    [this.regions, this.scratchNeeds, this.modules] = [[], [], [ENGINE_KERNELS]];
    this.openers = users.flatMap((user) => user.reserve?.(this) ?? []);
    this.layOut();
  }

  /** Without `initial`, a region starts with whatever was there. */
  reserve<Values extends Column>(type: FieldType<Values>, length: Length, initial?: number): Region<Values> {
    const region = { address: 0, length: 0, type };
    this.regions.push({ region, length, initial });
    return region;
  }

  /** A region of which a layout keeps only the first `kept` values, so that the pages of the rest stay untouched. */
  reservePartlyUsed<Values extends Column>(type: FieldType<Values>, length: Length, kept: Length): Region<Values> {
    const region = this.reserve(type, length);
    this.regions.at(-1)!.kept = kept;
    return region;
  }

  /** A region whose contents a layout loses. */
  reserveDerived<Values extends Column>(type: FieldType<Values>, length: Length): Region<Values> {
    return this.reservePartlyUsed(type, length, 0);
  }

  /** Returns the function that gives a feature's own kernels. They are others after a layout. */
  reserveKernels<Exports>(module: KernelModule<Exports>): () => Exports {
    this.modules.push(module);
    return () => module.on(this.memory);
  }

  reserveScratch(bytes: Length): void {
    this.scratchNeeds.push(bytes);
  }

  reserveSnapshotBuffer(bytes: Length): void {
    this.snapshotNeed = bytes;
  }

  /** Gives every region the length that it asks for now. What they hold moves with them. */
  layOut(): void {
    const { owners } = this;
    if (owners) this.regions.forEach(({ region }, index) => Object.assign(region, owners.places[index]));
    else this.placeRegions();
    this.results = this.view({ type: f64, address: this.local + Local.result, length: 1 });
    this.request = this.view({
      type: i32,
      address: this.local + Local.request,
      length: (Local.own - Local.request) / 4,
    });
    for (const open of this.openers) open();
  }

  view<Values extends Column>({ type, address, length }: Region<Values>): Values {
    return new type.array(this.memory.buffer, address, length);
  }

  /** A copy of a column's first values, for a checkpoint. */
  copyOf<Values extends Column>(column: Values, count: number): Values {
    const values = column.subarray(0, count) as Values;
    return this.copyToArena?.(values) ?? (values.slice() as Values);
  }

  /** A view of what a feature writes as it opens. A helper thread gets an array of its own, so that it never writes over the owner's. */
  ownView<Values extends Column>(region: Region<Values>): Values {
    const { type, length } = region;
    return this.owners ? new type.array(new ArrayBuffer(bytesOf(region)), 0, length) : this.view(region);
  }

  private placeRegions(): void {
    const { sharer, memory: earlier } = this;
    this.lanes = Math.max(this.lanes, sharer?.size ?? 1);
    const plan = planRegions(this.regions);
    const locals = FIRST_LOCAL + this.lanes * Local.stride;
    this.scratchBytes = Math.max(0, ...this.scratchNeeds.map(valueOf));
    const bytes = locals + plan.bytes + this.scratchBytes + LINE_BYTES;
    if (bytes > MAX_BYTES)
      throw new InputError(`the scene needs ${Math.ceil(bytes / 1e6)} MB, and the most is 2,147 MB. Lower a capacity.`);
    const needs = {
      bytes,
      snapshotBytes: sharer ? valueOf(this.snapshotNeed) : 0,
      isGrowing: this.snapshotBuffer !== undefined,
    };
    const sharedMemory = sharer?.canShare ? takeSharedMemory(sharer, this, needs) : undefined;
    if (sharedMemory) this.memory = sharedMemory.memory;
    else if (this.snapshotBuffer) this.memory = new WebAssembly.Memory({ initial: pagesOf(bytes) });
    else earlier.grow(Math.max(0, pagesOf(bytes - this.bytes)));
    this.kernels = ENGINE_KERNELS.on(this.memory);
    this.snapshotBuffer = sharedMemory && { address: locals, bytes: sharedMemory.snapshotBytes };
    const start = locals + (sharedMemory?.snapshotBytes ?? 0);
    this.scratch = start + plan.bytes;
    moveRegions(this.regions, plan, start, earlier.buffer, this.memory.buffer);
    if (!sharedMemory) return;
    const places = this.regions.map(({ region: { address, length } }) => ({ address, length }));
    const { memory, lanes, modules } = this;
    this.tasks = modules.flatMap((module) => Object.values(module.on(memory) as object));
    this.sharedState = { memory, modules: modules.map((module) => module.compiledFor(memory)), lanes, places };
    sharer!.publish({ heap: this.sharedState });
  }
}
