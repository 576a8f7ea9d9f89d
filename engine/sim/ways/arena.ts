import { KernelModule } from '../memory/kernel-module.ts';
import { pagesOf } from '../memory/regions.ts';
import type { Kernels } from './compiled.ts';
import { Work } from './layout.ts';

export const WAY_KERNELS = new KernelModule<Kernels>();

/** A block's size is rounded up to its first three bits, and to a cache line, so that a freed one soon fits again. */
function sizeOf(bytes: number): number {
  const step = Math.max(0x20000000 >>> Math.clz32(bytes | 1), 64);
  return Math.max(Math.ceil(bytes / step), 1) * step;
}

/**
 * A WebAssembly memory of one thread's own, for what follows from the tiles. Unlike the heap it may grow at any time, so a route
 * is found at once, also in a range. Growing replaces the views.
 */
export class Arena {
  readonly kernels: Kernels;
  bytes!: Uint8Array;
  words!: Int32Array;
  floats!: Float32Array;
  private readonly memory = new WebAssembly.Memory({ initial: 0 });
  private readonly freed = new Map<number, number[]>();
  private end: number = Work.bytes;

  constructor() {
    this.kernels = WAY_KERNELS.on(this.memory);
    this.grow();
  }

  /** Returns the address of a block, which holds whatever was there. */
  take(bytes: number): number {
    const size = sizeOf(bytes);
    const freed = this.freed.get(size)?.pop();
    if (freed) return freed;
    this.end += size;
    if (this.end > this.bytes.length) this.grow();
    return this.end - size;
  }

  free(address: number, bytes: number): void {
    const size = sizeOf(bytes);
    if (!this.freed.get(size)?.push(address)) this.freed.set(size, [address]);
  }

  private grow(): void {
    const { memory } = this;
    memory.grow(pagesOf(this.end * 1.25 - memory.buffer.byteLength));
    this.bytes = new Uint8Array(memory.buffer);
    this.words = new Int32Array(memory.buffer);
    this.floats = new Float32Array(memory.buffer);
  }
}
