import { toGround, toPicture, type Projected } from '../../layouts/projection.ts';
import { f32, u32 } from '../basics/number-types.ts';
import { PoolWord } from '../entities/layout.ts';
import type { Pool } from '../entities/pool.ts';
import type { ShownRows } from '../entities/stillness.ts';
import type { Heap } from '../memory/heap.ts';
import type { Region } from '../memory/regions.ts';
import type { Kernels } from './compiled.ts';
import { PlaceWord } from './layout.ts';

/** A kernel reads and clears whole batches of rows. */
export const SPARE_ROWS = 32;

const PLACES = [PoolWord.x, PoolWord.y, PoolWord.previousX, PoolWord.previousY];

/** A descriptor like a pool's, with positions of its own: projected if its layer is upright, and lifted by the field `height`, if it has one. */
export class PlacedColumns {
  private readonly descriptor: Region<Uint32Array>;
  private readonly words: Region<Float32Array>;
  private readonly columns: [PoolWord, Region][];

  constructor(
    private readonly heap: Heap,
    { storage }: Pool,
    private readonly view: Projected,
    private readonly isUpright: boolean,
    private readonly height?: string,
  ) {
    const own = 'trailX' in storage.fields ? [...PLACES, PoolWord.trailX, PoolWord.trailY] : PLACES;
    this.columns = own.map((word) => [word, heap.reserveDerived(f32, () => storage.rows + SPARE_ROWS)]);
    [this.descriptor, this.words] = [heap.reserve(u32, PoolWord.length), heap.reserve(f32, PlaceWord.length)];
  }

  /** Returns the descriptor's address. */
  place(kernels: Kernels, { kind, count, storage }: ShownRows): number {
    const { heap, descriptor, words, view, isUpright, height } = this;
    const own = heap.view(descriptor);
    own.set(heap.view({ ...descriptor, address: storage.address }));
    for (const [word, { address }] of this.columns) own[word] = address;

    const [projected, slanted] = isUpright ? [view, {}] : [{}, view];
    const ways = [
      toPicture(projected, { x: 1, y: 0 }),
      toPicture(projected, { x: 0, y: 1 }),
      toGround(slanted, { x: 0, y: -1 }),
    ];
    const foot = isUpright ? heap.view({ ...descriptor, type: f32 })[PoolWord.sortOffset] : 0;
    heap.view(words).set([...ways.flatMap(({ x, y }) => [x, y]), foot], PlaceWord.xX);
    const heights = height === undefined ? undefined : [height, kind.still ? height : 'previous height'];
    const addresses = heights?.map((name) => storage.columns[name].byteOffset) ?? [0, 0];
    heap.view({ ...words, type: u32 }).set(addresses, PlaceWord.heights);
    heap.runInChunks(kernels.placeRows, count, 4096, [storage.address, descriptor.address, words.address]);
    return descriptor.address;
  }
}
