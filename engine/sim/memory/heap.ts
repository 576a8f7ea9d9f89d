import { InputError } from '../../config/input-error.ts';
import type { Column, FieldType } from '../entities/fields.ts';
import { KERNELS_BASE64, type Kernels } from './compiled.ts';

const PAGE_BYTES = 65_536;
/** Addresses stay positive 32-bit integers below this. */
const MAX_BYTES = 0x7fff0000;

let kernelModule: WebAssembly.Module | undefined;

/** A typed stretch of the heap. It can be viewed once the heap is committed. */
export interface Region<Values extends Column = Column> {
  address: number;
  length: number;
  type: FieldType<Values>;
}

/**
 * The one WebAssembly memory of a simulation, and the kernels that work on it. Growing the memory detaches every
 * view of it, so a scene first reserves all its regions, then commits, and only then takes views.
 */
export class Heap {
  readonly kernels: Kernels;
  /** Working space, which any kernel call may overwrite. */
  scratch = 0;
  private readonly memory = new WebAssembly.Memory({ initial: 1 });
  private end = 0;
  private scratchBytes = 0;

  constructor() {
    kernelModule ??= new WebAssembly.Module(Uint8Array.from(atob(KERNELS_BASE64), (byte) => byte.charCodeAt(0)));
    this.kernels = new WebAssembly.Instance(kernelModule, { env: { memory: this.memory } })
      .exports as unknown as Kernels;
  }

  /** Gives up every region, for a new scene. The memory is kept, and is not cleared. */
  reset(): void {
    this.end = this.kernels.firstFreeAddress();
    this.scratchBytes = 0;
  }

  /** Regions are padded to 16 values, so that a vector loop needs no tail. */
  reserve<Values extends Column>(type: FieldType<Values>, length: number): Region<Values> {
    const address = Math.ceil(this.end / 64) * 64;
    this.end = address + Math.ceil(length / 16) * 16 * type.array.BYTES_PER_ELEMENT;
    return { address, length, type };
  }

  reserveScratch(bytes: number): void {
    this.scratchBytes = Math.max(this.scratchBytes, bytes);
  }

  commit(): void {
    this.scratch = Math.ceil(this.end / 64) * 64;
    const bytes = this.scratch + this.scratchBytes + 64;
    if (bytes > MAX_BYTES) {
      throw new InputError(`the scene needs ${Math.ceil(bytes / 1e6)} MB, and the most is 2,147 MB. Lower a capacity.`);
    }
    this.memory.grow(Math.max(0, Math.ceil((bytes - this.memory.buffer.byteLength) / PAGE_BYTES)));
  }

  get bytes(): number {
    return this.memory.buffer.byteLength;
  }

  view<Values extends Column>({ type, address, length }: Region<Values>): Values {
    return new type.array(this.memory.buffer, address, length);
  }
}
