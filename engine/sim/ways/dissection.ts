import { FRONT_PADDING, FrontWord } from './layout.ts';
import type { Sector, Sectors } from './sectors.ts';

/** A rectangle of sectors. It is one sector, or two halves. */
interface Area {
  /** The address of its words, which `FrontWord` names. */
  readonly front: number;
  readonly parent?: Area;
  sector?: Sector;
  halves?: [Area, Area];
  /** The ids of the gates on its rim, in order. */
  rim: number[];
  /** Its matrix, its vectors and its halves' places lie in one block. */
  block: number;
  bytes: number;
  isStale: boolean;
}

/**
 * The cheapest ways between a ground's gates. The map is halved again and again down to its sectors, and each area has a matrix:
 * see kernels/fronts.ts. A change repairs its sector, and the areas around that for as long as their rims notice.
 */
export class Dissection {
  private readonly leaves: Area[] = [];
  private readonly root: Area;
  private search = 0;

  constructor(private readonly sectors: Sectors) {
    this.root = this.halve(undefined, 0, 0, sectors.columns, sectors.rows);
  }

  /** Notes a sector that has changed. The repair waits for the next search. */
  spoil({ index }: Sector): void {
    for (let area: Area | undefined = this.leaves[index]; area && !area.isStale; area = area.parent)
      area.isStale = true;
  }

  /** Begins a search. `seed` calls `seedsOf` for each sector with a part of the goal, and lowers the costs of its gates from there. */
  beginSearch(seed: (seedsOf: (sector: Sector) => number) => void): void {
    const { kernels } = this.sectors.ground.arena;
    this.repair(this.root);
    const search = ++this.search;
    kernels.seedFront(this.root.front, search);
    seed(({ index }) => kernels.seedFront(this.leaves[index].front, search) / 4);
    kernels.spreadSeeds(this.root.front, search);
  }

  /** The costs from a sector's gates to the goal of the search, as an index into the arena's floats. */
  costsOf({ index }: Sector): number {
    return this.sectors.ground.arena.kernels.solveFront(this.leaves[index].front, this.search) / 4;
  }

  /** The costs within a sector from one of its gates to each of them, as an index into the arena's floats. */
  costsFrom({ index }: Sector, gate: number): number {
    const { words } = this.sectors.ground.arena;
    const front = this.leaves[index].front / 4;
    return (words[front + FrontWord.matrix] + gate * words[front + FrontWord.pitch]) / 4;
  }

  private halve(parent: Area | undefined, left: number, top: number, width: number, height: number): Area {
    const { sectors } = this;
    const { arena } = sectors.ground;
    const front = arena.take(FrontWord.length * 4);
    const area: Area = {
      front,
      parent,
      sector: undefined,
      halves: undefined,
      rim: [],
      block: 0,
      bytes: 0,
      isStale: true,
    };
    const [across, down] = width > height ? [width >> 1, 0] : [0, height >> 1];
    if (width * height === 1) {
      area.sector = sectors.all[top * sectors.columns + left];
      this.leaves[area.sector.index] = area;
    } else
      area.halves = [
        this.halve(area, left, top, across || width, down || height),
        this.halve(area, left + across, top + down, width - across, height - down),
      ];
    arena.words.fill(0, front / 4, front / 4 + FrontWord.length);
    arena.words.set([parent?.front ?? 0, ...(area.halves ?? []).map((half) => half.front)], front / 4);
    return area;
  }

  /** Returns whether the area's rim has other gates now, or other costs between them. */
  private repair(area: Area): boolean {
    if (!area.isStale) return false;
    area.isStale = false;
    const changes = area.halves?.map((half) => this.repair(half));
    if (changes && !changes.includes(true)) return false;
    const { arena } = this.sectors.ground;
    const { rim, block, bytes } = area;
    const before = this.cornerOf(area);
    if (area.sector) this.measure(area, area.sector);
    else this.join(area, area.halves!);
    if (block === 0) return true;
    arena.free(block, bytes);
    if (rim.length !== area.rim.length || rim.some((id, at) => id !== area.rim[at])) return true;
    const [{ floats }, now] = [arena, this.cornerOf(area)];
    for (let row = 0; row < rim.length; row++)
      for (let gate = 0; gate < rim.length; gate++)
        if (floats[before.first + row * before.pitch + gate] !== floats[now.first + row * now.pitch + gate])
          return true;
    return false;
  }

  /** Where the costs between the rim's gates lie in an area's matrix, in floats. */
  private cornerOf({ front }: Area): { first: number; pitch: number } {
    const { words } = this.sectors.ground.arena;
    const pitch = words[front / 4 + FrontWord.pitch] / 4;
    return { first: words[front / 4 + FrontWord.matrix] / 4 + words[front / 4 + FrontWord.inner] * (pitch + 1), pitch };
  }

  /** Fills a sector's matrix from its gates' fields. Marching differs a little by its direction, and the dearer one counts. */
  private measure(area: Area, sector: Sector): void {
    const { sectors } = this;
    const { ground, fieldLength } = sectors;
    const { gates } = sector;
    area.rim = sector.ids;
    this.allocate(area, 0, 0);
    const fields = sectors.fieldsOf(sector);
    const [{ floats, kernels }, { first, pitch }] = [ground.arena, this.cornerOf(area)];
    const places = gates.map((gate) => ground.placeIn(sector, sectors.nodeOf(gate, sector)));
    const costOf = (from: number, to: number) => floats[fields + from * fieldLength + places[to]] + gates[to].half;
    floats.fill(Infinity, first, first + gates.length * pitch);
    for (let from = 0; from < gates.length; from++)
      for (let to = 0; to < gates.length; to++)
        floats[first + from * pitch + to] = from === to ? 0 : Math.max(costOf(from, to), costOf(to, from));
    kernels.closeFront(area.front, gates.length);
  }

  /** The gates that both halves have are the area's inner ones, and the rest are its rim. */
  private join(area: Area, [first, second]: [Area, Area]): void {
    const { arena } = this.sectors.ground;
    const shared = new Set(second.rim);
    const inner = first.rim.filter((id) => shared.has(id)).length;
    area.rim = [];
    const places: number[][] = [[], []];
    for (let [a, b, met] = [0, 0, 0]; a < first.rim.length || b < second.rim.length;) {
      const [own, other] = [first.rim[a] ?? Infinity, second.rim[b] ?? Infinity];
      const place = own === other ? met++ : inner + area.rim.push(Math.min(own, other)) - 1;
      if (own <= other) places[0][a++] = place;
      if (other <= own) places[1][b++] = place;
    }
    const address = this.allocate(area, inner, first.rim.length + second.rim.length);
    arena.words.set(places.flat(), address / 4);
    arena.words[first.front / 4 + FrontWord.places] = address;
    arena.words[second.front / 4 + FrontWord.places] = address + first.rim.length * 4;
    arena.kernels.gatherFront(area.front);
    arena.kernels.closeFront(area.front, inner);
  }

  /** Gives an area a new block, and returns the address of its room for `more` words. */
  private allocate(area: Area, inner: number, more: number): number {
    const { arena } = this.sectors.ground;
    const size = inner + area.rim.length;
    const pitch = Math.ceil(size / FRONT_PADDING) * FRONT_PADDING * 4;
    area.bytes = (size + 2) * pitch + more * 4;
    const block = (area.block = arena.take(area.bytes));
    arena.words.set([inner, size, pitch, block + pitch * 2, block, block + pitch], area.front / 4 + FrontWord.inner);
    return block + (size + 2) * pitch;
  }
}
