import { InputError } from '../../config/input-error.ts';
import { f64, i32, type Column, type FieldType } from '../entities/fields.ts';
import { KERNELS_HEX, type Kernels } from './compiled.ts';
import { Local } from './layout.ts';

const PAGE_BYTES = 65_536;
/** Addresses stay positive 32-bit integers below this. */
const MAX_BYTES = 0x7fff0000;
/** A region starts on a cache line. */
const LINE_BYTES = 64;
/** A region is padded to this many values, so that a vector loop needs no tail. */
const PADDING = 16;

let kernelModule: WebAssembly.Module | undefined;

/** A typed stretch of the heap. It has an address once the heap is laid out. */
export interface Region<Values extends Column = Column> {
  address: number;
  length: number;
  type: FieldType<Values>;
}

/** A length, or a function that gives it for each layout. It never shrinks. */
type Length = number | (() => number);

const valueOf = (length: Length) => (typeof length === 'number' ? length : length());
const bytesOf = ({ type, length }: Region) => Math.ceil(length / PADDING) * PADDING * type.array.BYTES_PER_ELEMENT;
const lineAfter = (address: number) => Math.ceil(address / LINE_BYTES) * LINE_BYTES;

/**
 * The one WebAssembly memory of a simulation, and the kernels that work on it. Growing the memory detaches every view of
 * it, so features first reserve regions, and take their views whenever it has been laid out. That never happens while a
 * game's own code runs.
 */
export class Heap {
  readonly kernels: Kernels;
  /** The address of working space, which any kernel call may overwrite. */
  scratch = 0;
  /** The address of this thread's own block. */
  readonly local: number;
  /** What a kernel is told beyond its parameters. */
  request!: Int32Array;
  private results!: Float64Array;
  private readonly memory = new WebAssembly.Memory({ initial: 1 });
  private regions: { region: Region; length: Length; initial?: number }[] = [];
  private scratchNeeds: Length[] = [];
  private openers: (() => void)[] = [];

  constructor() {
    kernelModule ??= new WebAssembly.Module(Uint8Array.from(KERNELS_HEX.match(/../g)!, (byte) => parseInt(byte, 16)));
    this.kernels = new WebAssembly.Instance(kernelModule, { env: { memory: this.memory } })
      .exports as unknown as Kernels;
    this.local = lineAfter(this.kernels.firstFreeAddress());
  }

  /** The second result of the last kernel that has one. */
  get result(): number {
    return this.results[0];
  }

  get bytes(): number {
    return this.memory.buffer.byteLength;
  }

  /** Gives up every region, and lays the heap out for these users. The memory is kept, and is not cleared. */
  assign(users: readonly { reserve?(heap: Heap): () => void }[]): void {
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

  /** Gives every region the length that it asks for now. What they hold moves with them. */
  layOut(): void {
    let end = this.local + Local.bytes;
    const planned = this.regions.map(({ region, length }) => {
      const next = { ...region, address: lineAfter(end), length: valueOf(length) };
      end = next.address + bytesOf(next);
      return next;
    });
    const bytes = lineAfter(end) + Math.max(0, ...this.scratchNeeds.map(valueOf)) + LINE_BYTES;
    if (bytes > MAX_BYTES) {
      throw new InputError(`the scene needs ${Math.ceil(bytes / 1e6)} MB, and the most is 2,147 MB. Lower a capacity.`);
    }
    this.memory.grow(Math.max(0, Math.ceil((bytes - this.bytes) / PAGE_BYTES)));
    this.scratch = lineAfter(end);

    // No region moves down, so going from the last to the first overwrites nothing that has yet to move.
    const memory = new Uint8Array(this.memory.buffer);
    for (let index = planned.length - 1; index >= 0; index--) {
      const { region, initial } = this.regions[index];
      const from = region.address;
      if (planned[index].address !== from) memory.copyWithin(planned[index].address, from, from + bytesOf(region));
      Object.assign(region, planned[index]);
      if (from === 0 && initial !== undefined) this.view(region).fill(initial);
    }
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
}
