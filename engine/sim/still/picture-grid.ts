import { f32, u32, type Column } from '../basics/number-types.ts';
import { BodyFlag, PoolWord } from '../entities/layout.ts';
import type { ShownRows, Stillness } from '../entities/stillness.ts';
import type { Heap } from '../memory/heap.ts';
import { KeptGrid } from './kept-grid.ts';

/** Looking at all the rows of a smaller pool costs less than a search. */
const FEW_ROWS = 2048;
/** With a larger share of the rows in view, packing the pool itself costs less than copying them. */
const MOST_SHOWN = 1 / 8;
/** Packing reads whole batches of rows. */
const SPARE_ROWS = 32;

/** A grid of the squares that a still kind's pictures may cover. Those in a view are copied to columns of their own, which packing takes for the pool's. */
export class PictureGrid extends KeptGrid {
  isProjected = false;
  /** A descriptor like the pool's, whose bodies are those squares. */
  private squares = 0;
  private copy!: ShownRows['storage'];

  protected override get descriptor(): number {
    return this.squares;
  }

  override reserve(heap: Heap): () => void {
    const { storage, setting, kind } = this.pool;
    const openGrid = super.reserve(heap);
    const [squares, shown] = [0, 1].map(() => heap.reserve(u32, PoolWord.length));
    const rows = () => Math.ceil(storage.rows * MOST_SHOWN) + SPARE_ROWS;
    const copies = Object.entries(storage.fields).map(
      ([name, type]) => [name, heap.reserveDerived(type, rows)] as const,
    );
    return () => {
      openGrid();
      const own = heap.view({ ...shown, address: storage.address });
      const places = new Map(copies.map(([name, { address }]) => [storage.columns[name].byteOffset, address]));
      const columns = Object.fromEntries(copies.map(([name, region]) => [name, heap.view(region)]));
      [this.squares, this.copy] = [squares.address, { address: shown.address, columns: columns as never }];
      heap.ownView(shown).set(own.map((word, at) => (at < PoolWord.columnTable && places.get(word)) || word));

      // However it is turned, a picture reaches no further than its longer side. An upright one stands on its foot, and hides more ground than its size.
      const side = Math.max(setting.sprites.tallest, 1);
      const widths = this.isProjected ? side * Math.SQRT2 + Math.abs(kind.foot ?? 0) : side;
      const reach = (kind.measure === 'radius' ? 2 : 1) * widths;
      const [words, floats] = [heap.ownView(squares).fill(0), heap.ownView({ ...squares, type: f32 })];
      words.set(own.subarray(0, PoolWord.fast));
      words[PoolWord.bodyFlags] = BodyFlag.followsPose;
      floats[PoolWord.bodyHalfWidth] = floats[PoolWord.bodyHalfHeight] = reach;
    };
  }

  rowsIn({ x, y, width, height }: Parameters<Stillness['rowsIn']>[0]): ShownRows {
    const { heap, pool, copy } = this;
    if (pool.count < FEW_ROWS) return pool;
    const [kernels, grid, most] = [this.kernels(), this.updateFor(1), Math.floor(pool.count * MOST_SHOWN)];
    const count = kernels.listRowsIn(heap.local, grid, pool.count, x, y, width / 2, height / 2, most, heap.scratch);
    if (count < 0) return pool;
    for (const [name, to] of Object.entries<Column>(copy.columns))
      kernels.copyRows(pool.storage.columns[name].byteOffset, to.byteOffset, to.BYTES_PER_ELEMENT, heap.scratch, count);
    const shape = pool.storage.floats.subarray(PoolWord.sizeScale);
    heap.view({ type: f32, address: copy.address, length: PoolWord.length }).set(shape, PoolWord.sizeScale);
    return { kind: pool.kind, count, storage: copy };
  }
}
