import { gatesAlong, type Gate } from './gates.ts';
import type { Ground, Window } from './ground.ts';

/** A square of a ground's nodes. Its window has the ring around them too. */
export interface Sector extends Window {
  readonly index: number;
  /** Its gates on all sides, their ids, and those on its right and its lower side. */
  gates: Gate[];
  ids: number[];
  right: Gate[];
  below: Gate[];
  /** The revision of the sectors in which it last changed. */
  revision: number;
  /** The address of a field of distances for each gate, or 0, and its bytes, or 0 if it shares them. */
  fields: number;
  fieldBytes: number;
}

/** The most memory for fields. Beyond that the oldest are dropped, and made again when they are needed. */
const FIELD_BUDGET = 96 << 20;

/** The most sorts of plain sector whose fields are kept for good. */
const MOST_PLAIN = 64;

const areSame = (a: Gate[], b: Gate[]) =>
  a.length === b.length && a.every(({ id, half }, at) => id === b[at].id && half === b[at].half);

/** A ground cut into sectors that are joined by gates, as in HPA*. */
export class Sectors {
  readonly all: Sector[];
  readonly side: number;
  readonly columns: number;
  readonly rows: number;
  /** The floats of one gate's field. */
  readonly fieldLength: number;
  /** It rises whenever the ground has changed. */
  revision = 1;
  private readonly withFields = new Set<Sector>();
  /** Sectors of open, even ground have the same fields. */
  private readonly plainFields = new Map<string, number>();
  private fieldBytes = 0;

  constructor(
    readonly ground: Ground,
    readonly bits: number,
  ) {
    const side = (this.side = 1 << bits);
    const columns = (this.columns = Math.ceil(ground.stride / side));
    this.rows = Math.ceil(ground.height / side);
    this.fieldLength = (side + 2) * (side + 2);
    this.all = Array.from({ length: columns * this.rows }, (_, index) => ({
      left: (index % columns) * side - 1,
      top: Math.floor(index / columns) * side - 1,
      width: side + 2,
      height: side + 2,
      index,
      gates: [],
      ids: [],
      right: [],
      below: [],
      revision: 0,
      fields: 0,
      fieldBytes: 0,
    }));
    this.repair(new Set(this.all));
  }

  of(node: number): Sector {
    const { ground, bits } = this;
    return this.all[(ground.rowOf(node) >> bits) * this.columns + (ground.columnOf(node) >> bits)];
  }

  /** The sector so many to the right of one and below it, if there is one. */
  beside({ index }: Sector, across: number, down: number): Sector | undefined {
    const column = (index % this.columns) + across;
    return column >= 0 && column < this.columns ? this.all[index + down * this.columns + across] : undefined;
  }

  /** The one of a gate's nodes that lies in a sector. */
  nodeOf({ first, second }: Gate, sector: Sector): number {
    return this.of(first) === sector ? first : second;
  }

  /** Visits the rows of a sector's nodes. */
  eachRow({ left, top }: Sector, visit: (first: number, end: number) => void): void {
    const { stride, height } = this.ground;
    for (let row = top + 1; row < Math.min(top + 1 + this.side, height); row++)
      visit(row * stride + left + 1, row * stride + Math.min(left + 1 + this.side, stride));
  }

  /** Takes in cells of the map that may have changed. Returns the sectors that have. */
  follow(cells: Iterable<number>): Set<Sector> {
    const changed = new Set<Sector>();
    this.ground.follow(cells, (node) => changed.add(this.of(node)));
    if (changed.size === 0) return changed;
    this.revision++;
    this.repair(changed);
    return changed;
  }

  /** The fields of a sector's gates, in their order, as an index into the arena's floats. It holds until the next call. */
  fieldsOf(sector: Sector): number {
    if (sector.fields === 0) {
      const plain = this.plainKeyOf(sector);
      sector.fields = this.plainFields.get(plain) ?? this.makeFields(sector, plain);
    }
    return sector.fields / 4;
  }

  /** Finds the gates of some sectors anew, and adds to them the neighbours whose gates are then others. */
  private repair(changed: Set<Sector>): void {
    const [borders, { ground, side }] = [new Set<Sector>(), this];
    for (const sector of changed)
      for (const each of [sector, this.beside(sector, -1, 0), this.beside(sector, 0, -1)]) if (each) borders.add(each);
    for (const sector of borders)
      for (const border of ['right', 'below'] as const) {
        const isBelow = border === 'below';
        const other = this.beside(sector, Number(!isBelow), Number(isBelow));
        if (!other || !(changed.has(sector) || changed.has(other))) continue;
        const [column, row] = [sector.left + (isBelow ? 1 : side), sector.top + (isBelow ? side : 1)];
        const length = Math.min(side, isBelow ? ground.stride - column : ground.height - row);
        const gates = gatesAlong(ground, row * ground.stride + column, length, side, isBelow);
        if (areSame(gates, sector[border])) continue;
        sector[border] = gates;
        changed.add(sector).add(other);
      }
    for (const sector of changed) {
      const [left, above] = [this.beside(sector, -1, 0)?.right ?? [], this.beside(sector, 0, -1)?.below ?? []];
      sector.gates = [...above, ...left, ...sector.right, ...sector.below].sort((a, b) => a.id - b.id);
      sector.ids = sector.gates.map(({ id }) => id);
      sector.revision = this.revision;
      this.dropFields(sector);
    }
  }

  /** What the fields of a sector follow from, if all its nodes cost the same. Else it is empty. */
  private plainKeyOf(sector: Sector): string {
    const { ground } = this;
    const cost = ground.costAt((sector.top + 1) * ground.stride + sector.left + 1);
    let isPlain = cost > 0;
    this.eachRow(sector, (first, end) => {
      for (let node = first; isPlain && node < end; node++) isPlain = ground.costAt(node) === cost;
    });
    const gates = sector.gates.map((gate) => [ground.placeIn(sector, this.nodeOf(gate, sector)), gate.half]);
    return isPlain ? `${cost} ${gates}` : '';
  }

  private makeFields(sector: Sector, plain: string): number {
    const { ground, fieldLength } = this;
    const { arena } = ground;
    const bytes = Math.max(sector.gates.length, 1) * fieldLength * 4;
    for (const oldest of this.withFields) {
      if (this.fieldBytes + bytes <= FIELD_BUDGET) break;
      this.dropFields(oldest);
    }
    const address = arena.take(bytes);
    arena.floats.fill(Infinity, ground.open(sector, address), (address + bytes) / 4);
    sector.gates.forEach((gate, at) => {
      const field = address / 4 + at * fieldLength;
      arena.floats[field + ground.placeIn(sector, this.nodeOf(gate, sector))] = gate.half;
      arena.kernels.march(field * 4);
    });
    if (plain && this.plainFields.size < MOST_PLAIN) this.plainFields.set(plain, address);
    else {
      this.fieldBytes += sector.fieldBytes = bytes;
      this.withFields.add(sector);
    }
    return address;
  }

  private dropFields(sector: Sector): void {
    if (this.withFields.delete(sector)) this.ground.arena.free(sector.fields, sector.fieldBytes);
    this.fieldBytes -= sector.fieldBytes;
    sector.fields = sector.fieldBytes = 0;
  }
}
