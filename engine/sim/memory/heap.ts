import { InputError } from '../../config/input-error.ts';
import { f64, i32, u8, type Column, type FieldType } from '../entities/fields.ts';
import type { ThreadPool } from '../threads/thread-pool.ts';
import { KERNEL_NAMES, type Kernels } from './compiled.ts';
import { kernelsFor } from './kernel-module.ts';
import { FIRST_LOCAL, Local } from './layout.ts';

const PAGE_BYTES = 65_536;
/** Addresses stay positive 32-bit integers below this. */
const MAX_BYTES = 0x7fff0000;
/** A region starts on a cache line. */
const LINE_BYTES = 64;
/** A region is padded to this many values, so that a vector loop needs no tail. */
const PADDING = 16;
/** A shared memory that was outgrown is followed by one with this many times the bytes that are needed. */
const GROWTH = 1.25;

/** The grain of a kernel that takes about a nanosecond a row. */
export const LIGHT_ROWS = 4096;

/** A typed stretch of the heap. It has an address once the heap is laid out. */
export interface Region<Values extends Column = Column> {
  address: number;
  length: number;
  type: FieldType<Values>;
}

/** What a helper thread needs to see a heap as its owner does. */
export interface SharedHeap {
  memory: WebAssembly.Memory;
  lanes: number;
  places: { address: number; length: number }[];
}

/** A length, or a function that gives it for each layout. It never shrinks. */
type Length = number | (() => number);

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

const valueOf = (length: Length) => (typeof length === 'number' ? length : length());
const bytesOf = ({ type, length }: Region) => Math.ceil(length / PADDING) * PADDING * type.array.BYTES_PER_ELEMENT;
export const lineAfter = (address: number) => Math.ceil(address / LINE_BYTES) * LINE_BYTES;
const pagesOf = (bytes: number) => Math.ceil(bytes / PAGE_BYTES);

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
  private regions: { region: Region; length: Length; initial?: number }[] = [];
  private scratchNeeds: Length[] = [];
  private snapshotNeed: Length = 0;
  private openers: (() => void)[] = [];

  /** With `owners`, it is a helper thread's view of another's heap. */
  constructor(private readonly owners?: SharedHeap & { lane: number }) {
    this.memory = owners?.memory ?? new WebAssembly.Memory({ initial: 1 });
    this.kernels = kernelsFor(this.memory);
    [this.lane, this.lanes] = [owners?.lane ?? 0, owners?.lanes ?? 1];
    this.local = FIRST_LOCAL + this.lane * Local.bytes;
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
    return sharer?.board && !sharer.isBusy && sharer.sharedMemory?.user === this ? sharer : undefined;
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
    const { local, threadPool } = this;
    const kernel = this.kernels[name] as (...values: unknown[]) => number | void;
    if (!threadPool || count < grain * 2) return kernel(0, count, local, ...values) ?? 0;
    const work = (first: number, end: number) => kernel(first, end, local, ...values);
    return threadPool.run(KERNEL_NAMES.indexOf(name), values as number[], count, grain, work);
  }

  /** Visits, in order, the rows that a kernel marked with a byte each. */
  eachMarked(address: number, length: number, visit: (row: number) => void): void {
    const marks = this.view({ type: u8, address, length });
    for (let row = marks.indexOf(1); row >= 0; row = marks.indexOf(1, row + 1)) visit(row);
  }

  /** Gives up every region, and lays the heap out for these users. The memory is kept, and is not cleared. */
  assign(users: readonly { reserve?(heap: Heap): (() => void) | undefined }[]): void {
    [this.regions, this.scratchNeeds] = [[], []];
    this.openers = users.flatMap((user) => user.reserve?.(this) ?? []);
    this.layOut();
  }

  /** Without `initial`, a region starts with whatever was there. */
  reserve<Values extends Column>(type: FieldType<Values>, length: Length, initial?: number): Region<Values> {
    const region = { address: 0, length: 0, type };
    this.regions.push({ region, length, initial });
    return region;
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
    else this.moveRegions();
    this.results = this.view({ type: f64, address: this.local + Local.result, length: 1 });
    this.request = this.view({
      type: i32,
      address: this.local + Local.request,
      length: (Local.widest - Local.request) / 4,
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

  private moveRegions(): void {
    const { sharer, memory: earlier } = this;
    this.lanes = Math.max(this.lanes, sharer?.size ?? 1);
    const lengths = this.regions.map(({ length }) => valueOf(length));
    let end = 0;
    const offsets = this.regions.map(({ region }, index) => {
      const offset = end;
      end = lineAfter(offset + bytesOf({ ...region, length: lengths[index] }));
      return offset;
    });
    const locals = FIRST_LOCAL + this.lanes * Local.bytes;
    this.scratchBytes = Math.max(0, ...this.scratchNeeds.map(valueOf));
    const bytes = locals + end + this.scratchBytes + LINE_BYTES;
    if (bytes > MAX_BYTES)
      throw new InputError(`the scene needs ${Math.ceil(bytes / 1e6)} MB, and the most is 2,147 MB. Lower a capacity.`);
    const sharedMemory = sharer?.canShare ? this.borrow(sharer, bytes) : undefined;
    if (sharedMemory) this.memory = sharedMemory.memory;
    else if (this.snapshotBuffer) this.memory = new WebAssembly.Memory({ initial: pagesOf(bytes) });
    else earlier.grow(Math.max(0, pagesOf(bytes - this.bytes)));
    if (this.memory !== earlier) this.kernels = kernelsFor(this.memory);
    this.snapshotBuffer = sharedMemory && { address: locals, bytes: sharedMemory.snapshotBytes };
    const start = locals + (sharedMemory?.snapshotBytes ?? 0);
    this.scratch = start + end;

    // Within one memory no region moves down, so going from the last to the first overwrites nothing that has yet to move.
    const [source, target] = [earlier, this.memory].map(({ buffer }) => new Uint8Array(buffer));
    for (let index = offsets.length - 1; index >= 0; index--) {
      const { region, initial } = this.regions[index];
      const [from, address] = [region.address, start + offsets[index]];
      if (this.memory !== earlier) target.set(source.subarray(from, from + bytesOf(region)), address);
      else if (address !== from) target.copyWithin(address, from, from + bytesOf(region));
      Object.assign(region, { address, length: lengths[index] });
      if (from === 0 && initial !== undefined) this.view(region).fill(initial);
    }
    if (!sharedMemory) return;
    const places = this.regions.map(({ region: { address, length } }) => ({ address, length }));
    this.sharedState = { memory: this.memory, lanes: this.lanes, places };
    sharer!.publish({ heap: this.sharedState });
  }

  /** A shared memory reserves all that it may ever grow to, which a phone refuses. So it never grows, and a larger one takes its place. */
  private borrow(threadPool: ThreadPool, bytes: number): ThreadPool['sharedMemory'] {
    const { sharedMemory } = threadPool;
    const needed = valueOf(this.snapshotNeed);
    const isFree = sharedMemory && (sharedMemory.user ?? this) === this;
    if (
      isFree &&
      sharedMemory.snapshotBytes >= needed &&
      sharedMemory.memory.buffer.byteLength >= bytes + sharedMemory.snapshotBytes
    )
      return Object.assign(sharedMemory, { user: this });
    const pages = pagesOf(
      Math.max(Math.min((bytes + needed) * (this.snapshotBuffer ? GROWTH : 1), MAX_BYTES), bytes + needed),
    );
    try {
      if (pages * PAGE_BYTES > MAX_BYTES) throw new RangeError('it has no room for a snapshot buffer.');
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
      return (threadPool.sharedMemory = {
        memory,
        snapshotBytes: needed,
        arrays: sharedMemory?.user === this ? sharedMemory.arrays : [],
        user: this,
      });
    } catch {
      threadPool.stop('memory');
      return undefined;
    }
  }
}
