import { InputError } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import { bodyShape } from '../../formats/body.ts';
import type { Sprites } from './sprites.ts';
import type { Heap } from '../memory/heap.ts';
import type { Region } from '../memory/regions.ts';
import { bodyFieldsOf, bodyFlagsOf, picturesOf } from './body-flags.ts';
import { f32, i32, u32, type Column } from '../basics/number-types.ts';
import { ENGINE_FIELDS, type ColumnsOf, type Fields } from './fields.ts';
import type { CommonColumns, Kind } from './kind.ts';
import { BodyFlag, COLUMN_BYTES, POOL_TABLE_BYTES, PoolWord, TEMPLATE_OFFSET } from './layout.ts';

type EngineColumns = CommonColumns & ColumnsOf<typeof ENGINE_FIELDS>;

/** What a scene and its layers add to a kind. */
export interface StoragePlan {
  id: number;
  body: Kind['body'];
  /** The engine's fields that only some pools have. */
  extraFields: Fields;
  /** The field that the layer's material reads. */
  valueField?: string;
  /** The field by which its look lifts it. */
  heightField?: string;
  sprites: Sprites;
}

/** The first `SPAWN_COLUMNS` of the column table. */
const SPAWN_FIELDS = { x: f32, y: f32, previousX: f32, previousY: f32, ticket: u32 };

/** Past a pool's rows, each thread has this many in which a range sets up its spawns. */
export const STAGED_ROWS = 64;

/** Fewer moves than this are not worth sharing out. */
const FEW_MOVES = 256;

/** The least density, which keeps a ratio of two masses finite. */
const LEAST_DENSITY = 1e-6;

/** Where a pool's bytes lie in the heap, and the descriptor through which kernels find them. */
export class PoolStorage {
  /** The descriptor's address: what kernels take as `pool`. */
  address = 0;
  /** Every column but `slot`, by name. */
  columns!: EngineColumns & Record<string, Column>;
  /** Rows below the count hold their own slot. Rows from there to `slotsUsed` hold the free slots. */
  declare slot: Int32Array;
  declare rowOfSlot: Int32Array;
  declare generation: Int32Array;
  /** The rows destroyed in this tick. */
  declare destroyed: Int32Array;
  /** One value for each column: what a new row starts with. */
  readonly template = new Map<string, Column>();
  /** The number of columns in the table that kernels go through. */
  columnCount = 0;
  density = 1;
  /** The bits of `BodyFlag`, and the fields from which a body follows, or in a still kind a picture too. */
  readonly bodyFlags: number;
  readonly bodyFields: string[];
  /** The type of each of `columns`. */
  readonly fields: Fields;
  /** The descriptor's words, as floats. */
  floats!: Float32Array;

  constructor(
    private readonly kind: Kind,
    private readonly plan: StoragePlan,
    /** The rows that entities may have. */
    public rows: number,
  ) {
    const { valueField = '' } = plan;
    this.bodyFlags = bodyFlagsOf(plan.body, kind.isRegion);
    this.bodyFields = bodyFieldsOf(this.bodyFlags | (kind.still ? BodyFlag.followsPose | BodyFlag.turns : 0));
    this.fields = { ...SPAWN_FIELDS, ...kind.fields, ...ENGINE_FIELDS, ...plan.extraFields };
    if ((kind.fields[valueField] ?? f32).name !== 'f32')
      throw new InputError(`kind "${kind.name}": its layer's value, ${valueField}, must be an f32.`);
  }

  /** The kind's body, with what the scene changes of it. */
  get body(): Kind['body'] {
    return this.plan.body;
  }

  /** Whether its layer's material reads a field. */
  get hasValue(): boolean {
    return this.plan.valueField !== undefined;
  }

  /** The column by which its pictures are lifted, if they are. */
  get heights(): Column | undefined {
    return this.columns[this.plan.heightField ?? ''];
  }

  /** Whether the kind has the fields of `attachment`. */
  get isAttachable(): boolean {
    const { parent, offsetX, offsetY, orbit } = this.kind.fields;
    return parent?.name === 'handle' && [offsetX, offsetY, orbit].every((type) => type?.name === 'f32');
  }

  /** `used` gives the number of slots that were ever given out. No row past those holds anything. */
  reserve(heap: Heap, used: () => number): () => void {
    const { kind, plan, fields } = this;
    const rows = () => this.rows;
    const columns = new Map(
      Object.entries(fields).map(([name, type]) => [
        name,
        heap.reservePartlyUsed(type, () => this.rows + heap.lanes * STAGED_ROWS, used),
      ]),
    );
    const lists = [0, 1, 2, 3].map(() => heap.reservePartlyUsed(i32, rows, used));
    const descriptor = heap.reserve(u32, PoolWord.length);
    const table = heap.reserve(u32, (columns.size * COLUMN_BYTES) / 4, 0);
    const pictureValues = this.bodyFlags & BodyFlag.takesHeight ? picturesOf(plan.sprites) : [];
    const pictures = heap.reserve(f32, pictureValues.length);
    heap.reserveScratch(() => this.rows * 16 + POOL_TABLE_BYTES); // what removing or marking rows takes

    const [slot, rowOfSlot, generation] = lists;
    const regions: Record<string, Region | undefined> = {
      ...Object.fromEntries(columns),
      ...(!this.isAttachable && { parent: undefined }),
      ...{ slot, rowOfSlot, generation, measure: columns.get(kind.measure), value: columns.get(plan.valueField ?? '') },
    };
    return () => {
      this.address = descriptor.address;
      const views = [...columns].map(([name, region]) => [name, heap.view(region)]);
      this.columns = Object.fromEntries(views);
      [this.slot, this.rowOfSlot, this.generation, this.destroyed] = lists.map((list) => heap.view(list));

      const entries = heap.ownView(table);
      [...columns].forEach(([name, { address, type }], index) => {
        const entry = index * COLUMN_BYTES;
        entries.set([address, type.array.BYTES_PER_ELEMENT], entry / 4);
        this.template.set(name, new type.array(entries.buffer, entries.byteOffset + entry + TEMPLATE_OFFSET, 1));
      });
      const words = heap.ownView(descriptor);
      for (let word = 0; word < PoolWord.columnTable; word++) words[word] = regions[PoolWord[word]]?.address ?? 0;
      words[PoolWord.columnTable] = table.address;
      words[PoolWord.columnCount] = this.columnCount = columns.size;
      words[PoolWord.id] = plan.id;
      words[PoolWord.rows] = this.rows;
      heap.ownView(pictures).set(pictureValues);
      words[PoolWord.pictures] = pictures.address;
      words[PoolWord.bodyFlags] = this.bodyFlags;
      words[PoolWord.fast] = Number(kind.body?.fast ?? false);
      this.floats = heap.ownView({ ...descriptor, type: f32 });
    };
  }

  /** Takes out the rows that were destroyed. In a kind that has no body and is not still, the rest keep their order. */
  removeRows(heap: Heap, count: number, destroyed: number): void {
    const { address, columnCount } = this;
    const keepsOrder = !this.kind.body && !this.kind.still;
    const moves = heap.kernels.planRemoval(
      address,
      count,
      this.destroyed.byteOffset,
      destroyed,
      keepsOrder,
      heap.scratch,
    );
    const grain = moves + (keepsOrder && moves > 0 ? count / 16 : 0) < FEW_MOVES ? columnCount : 1;
    heap.inChunks(
      'removeFromColumns',
      columnCount + 1,
      grain,
      address,
      count - destroyed,
      destroyed,
      moves,
      heap.scratch,
    );
  }

  /** Tells the kernels the shape of the picture and the body, which may follow the config. */
  describeShape(config: LiveConfig): void {
    const { floats } = this;
    const { body } = this.plan;
    const { measure, foot = 0 } = this.kind;
    const size = measure === 'radius' ? 2 : 1;
    const shape = bodyShape(body ?? { shape: 'circle', diameter: 0 }, size, (amount) => config.resolve(amount));
    this.density = Math.max(config.resolve(body?.density ?? 1), LEAST_DENSITY);
    floats[PoolWord.sizeScale] = size;
    floats[PoolWord.bodyRadius] = shape.radius;
    floats[PoolWord.bodyHalfWidth] = shape.halfWidth;
    floats[PoolWord.bodyHalfHeight] = shape.halfHeight;
    floats[PoolWord.bodyX] = shape.x;
    floats[PoolWord.bodyY] = shape.y;
    floats[PoolWord.sortOffset] = size * foot;
  }
}
