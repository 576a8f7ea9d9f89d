import type { Grid } from '../broadphase/grid.ts';
import type { Pool } from '../entities/pool.ts';
import type { FeatureWorld } from '../features/feature.ts';
import type { Heap } from '../memory/heap.ts';
import { KernelModule, type FileReader } from '../memory/kernel-module.ts';
import type { Kernels } from './compiled.ts';
import { StillPool } from './still-pool.ts';
import type { StillTargets } from './still-targets.ts';

const STILL_KERNELS = new KernelModule<Kernels>();

export const loadKernels = (read: FileReader) =>
  STILL_KERNELS.load(read, new URL('./compiled.wasm?no-inline', import.meta.url));

/** A world's kinds that are `still`. */
export class StillKinds {
  private readonly pools = new Map<Pool, StillPool>();
  private kernels!: () => Kernels;

  constructor({ entities, sources }: FeatureWorld) {
    for (const pool of entities.pools)
      if (pool.kind.still) this.pools.set(pool, (pool.still = new StillPool(pool, sources, () => this.kernels())));
  }

  gridOf(pool: Pool): Grid | undefined {
    return this.pools.get(pool)?.bodies;
  }

  targetsOf(pool: Pool): StillTargets | undefined {
    return this.pools.get(pool)?.targets;
  }

  reserve(heap: Heap): (() => void) | undefined {
    if (this.pools.size === 0) return undefined;
    this.kernels = heap.reserveKernels(STILL_KERNELS);
    const openers = [...this.pools.values()].map((pool) => pool.reserve(heap));
    return () => openers.forEach((open) => open());
  }

  /** Puts those contacts of one body that began at the same time in the order of their rows. */
  orderContacts({ count, a, b, time }: { count: number; a: Int32Array; b: Int32Array; time: Float32Array }): void {
    for (let first = 0, end = 1; first < count; first = end++) {
      while (end < count && a[end] === a[first] && time[end] === time[first]) end++;
      if (end - first > 1) b.subarray(first, end).sort();
    }
  }
}
