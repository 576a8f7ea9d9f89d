import type { Amount } from '../../config/amount.ts';
import { InputError } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { ColumnsOf, Column, Fields } from './fields.ts';
import { ENGINE_FIELDS, f32, i32, u32 } from './fields.ts';
import type { Heap, Region } from '../memory/heap.ts';
import { COLUMN_BYTES, PoolWord } from './layout.ts';
import type { CommonColumns, Kind } from './kind.ts';

type EngineColumns = CommonColumns & ColumnsOf<typeof ENGINE_FIELDS>;

/** Where a pool's bytes lie in the heap, and the descriptor through which kernels find them. */
export class PoolStorage {
  /** The descriptor's address: what kernels take as `pool`. */
  readonly address: number;
  /** Every column but `slot`, by name. */
  readonly columns: EngineColumns & Record<string, Column>;
  /** Rows below the count hold their own slot. Rows from there to `slotsUsed` hold the free slots. */
  readonly slot: Int32Array;
  readonly rowOfSlot: Int32Array;
  readonly generation: Int32Array;
  /** The rows destroyed in this tick. */
  readonly doomed: Int32Array;
  /** One value for each column: what a new row starts with. */
  readonly template = new Map<string, Column>();

  density = 1;

  private readonly floats: Float32Array;
  private readonly measures: Column;

  /** Reserves the regions, and returns the function that opens them once the heap is committed. */
  static reserve(
    heap: Heap,
    kind: Kind,
    capacity: number,
    extraFields: Fields,
    valueField?: string,
  ): () => PoolStorage {
    const fields: Fields = { ...kind.fields, ...ENGINE_FIELDS, ...extraFields };
    const columns = new Map(Object.entries(fields).map(([name, type]) => [name, heap.reserve(type, capacity)]));
    const [slot, rowOfSlot, generation, doomed] = [0, 1, 2, 3].map(() => heap.reserve(i32, capacity));
    const descriptor = heap.reserve(u32, PoolWord.length);
    const table = heap.reserve(u32, (columns.size * COLUMN_BYTES) / 4);
    heap.reserveScratch(capacity * 16);
    return () =>
      new PoolStorage(heap, kind, columns, { slot, rowOfSlot, generation, doomed }, descriptor, table, valueField);
  }

  private constructor(
    heap: Heap,
    private readonly kind: Kind,
    columns: Map<string, Region>,
    lists: Record<'slot' | 'rowOfSlot' | 'generation' | 'doomed', Region<Int32Array>>,
    descriptor: Region<Uint32Array>,
    table: Region<Uint32Array>,
    valueField?: string,
  ) {
    this.address = descriptor.address;
    this.columns = Object.fromEntries(
      [...columns].map(([name, region]) => [name, heap.view(region)]),
    ) as typeof this.columns;
    this.slot = heap.view(lists.slot);
    this.rowOfSlot = heap.view(lists.rowOfSlot);
    this.generation = heap.view(lists.generation);
    this.doomed = heap.view(lists.doomed);

    const entries = heap.view(table).fill(0);
    [...columns].forEach(([name, { address, type }], index) => {
      entries.set([address, type.array.BYTES_PER_ELEMENT], (index * COLUMN_BYTES) / 4);
      this.template.set(name, heap.view({ type, address: table.address + index * COLUMN_BYTES + 8, length: 1 }));
    });

    const regions = new Map<string, Region | undefined>([...columns, ...Object.entries(lists)]);
    regions.set('measure', columns.get(kind.measure));
    const value = columns.get(valueField ?? '');
    if (value && value.type !== f32)
      throw new InputError(`kind "${kind.name}": its layer's value, ${valueField}, must be an f32.`);
    regions.set('value', value);
    const words = heap.view(descriptor);
    for (let word = 0; word < PoolWord.columnTable; word++) words[word] = regions.get(PoolWord[word])?.address ?? 0;
    words[PoolWord.columnTable] = table.address;
    words[PoolWord.columnCount] = columns.size;
    words[PoolWord.fast] = Number(kind.body?.fast ?? false);
    this.floats = heap.view({ ...descriptor, type: f32 });
    this.measures = this.columns[kind.measure];
  }

  /** A row's body: its centre's x and y, its half width and half height if it is a box, and its radius if it is a circle. */
  shapeOf(row: number): number[] {
    const scaled = (word: PoolWord) => this.floats[word] * this.measures[row];
    const centre = [this.columns.x[row] + scaled(PoolWord.bodyX), this.columns.y[row] + scaled(PoolWord.bodyY)];
    return [
      ...centre,
      ...[PoolWord.bodyHalfWidth, PoolWord.bodyHalfHeight, PoolWord.bodyRadius].map(scaled).map(Math.abs),
    ];
  }

  /** Tells the kernels the shape of the picture and the body, which may follow the config. */
  describeShape(config: LiveConfig): void {
    const { floats } = this;
    const { body, measure, foot = 0 } = this.kind;
    const size = measure === 'radius' ? 2 : 1;
    const scaled = (share: Amount) => size * config.resolve(share);
    this.density = Math.max(config.resolve(body?.density ?? 1), 1e-6);
    floats[PoolWord.sizeScale] = size;
    floats[PoolWord.bodyRadius] = body?.shape === 'circle' ? scaled(body.diameter ?? 1) / 2 : 0;
    floats[PoolWord.bodyHalfWidth] = body?.shape === 'box' ? scaled(body.width ?? 1) / 2 : 0;
    floats[PoolWord.bodyHalfHeight] = body?.shape === 'box' ? scaled(body.height ?? 1) / 2 : 0;
    floats[PoolWord.bodyX] = scaled(body?.x ?? 0);
    floats[PoolWord.bodyY] = scaled(body?.y ?? 0);
    floats[PoolWord.sortOffset] = size * foot;
  }
}
