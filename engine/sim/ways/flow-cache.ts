import { i32 } from '../basics/number-types.ts';
import type { Point } from '../basics/point.ts';
import type { Heap } from '../memory/heap.ts';
import { areSameInputs, inputsOf, makeTile, type TileInputs } from './flow-tile.ts';
import { Goal } from './goal.ts';
import { ON_RIM, SECTOR_KEY_BITS, TileWord } from './layout.ts';
import { bandAt, isNearSector, type GoalTrack } from './moving-goal.ts';
import type { Network } from './network.ts';
import type { Networks } from './networks.ts';

/** A goal that crowds follow. */
interface Flow {
  key: string;
  number: number;
  places: readonly Point[];
  gathers: boolean;
  askedAt: number;
  /** The same goal, to within whole cells. The nodes of a body of an odd number of cells lie on those, so it goes by this one's tiles. */
  coarse?: Flow;
  byNetwork: Map<Network, { goal: Goal; revision: number; tiles: Map<number, Tile> }>;
  /** A goal that moves has no tiles of its own, and lends those of the flows to where it is and was. */
  moving?: { present: Flow; byBand: Flow[]; lent: Map<number, Lent> };
}

/** What an entry of the table has been lent, and for which sector. */
interface Lent {
  flow: Flow;
  network: Network;
  index: number;
}

interface Tile {
  page: number;
  inputs?: TileInputs;
  /** The revision of the sectors for which it holds, and the last sweep since which it was wanted. */
  revision: number;
  sweep: number;
}

/** There is room for this many tiles at first, which is twice what one block of rows can want. They take at most this much memory. */
const [LEAST_PAGES, BUDGET_BYTES] = [256, 64 << 20];
/** The table has this many entries for each page, so that few keys collide. */
const ENTRIES_TO_PAGE = 8;
/** A flow is let go when nobody has asked for it in so many ticks, and a tile when nobody has stood on it between two sweeps. */
const [UNUSED_TICKS, SWEEP_TICKS] = [60, 256];
const SECTOR_MASK = (1 << SECTOR_KEY_BITS) - 1;
/** An entry with this for its walker is found by nobody, and still leads on to those behind it. */
const NO_WALKER = -1;
const FLOW_SHIFT = SECTOR_KEY_BITS * 2;

/**
 * The flow tiles that crowds stand on, in the heap. Steering looks them up in a hash table, and lists those that it misses. They are
 * made at once, and follow from the map and the goal alone, so nothing here is state, and any of it may be dropped at any time.
 */
export class FlowCache {
  /** The table, as `TileWord` says. */
  table!: Int32Array;
  private pages!: Int32Array;
  private pageCount = LEAST_PAGES;
  private free = Array.from({ length: LEAST_PAGES }, (_, page) => page);
  private entries = 0;
  private readonly byKey = new Map<string, Flow>();
  private readonly byNumber = new Map<number, Flow>();
  /** Hundreds of orders ask with the same list in every tick. */
  private byList = new WeakMap<object, Flow>();
  private lastNumber = 0;
  private ticks = 0;
  private revision = 0;
  private wasFull = false;
  private readonly pageLength: number;

  constructor(
    private readonly heap: Heap,
    private readonly networks: Networks,
  ) {
    this.pageLength = 1 << (networks.sectorBits * 2);
  }

  reserve(heap: Heap): () => void {
    const table = heap.reserveDerived(i32, () => this.pageCount * ENTRIES_TO_PAGE * TileWord.length);
    const pages = heap.reserve(i32, () => this.pageCount * this.pageLength);
    return () => {
      if (!heap.isOwner) return;
      [this.table, this.pages] = [heap.view(table), heap.view(pages)];
      this.clearTable();
    };
  }

  /** Lets go of what is out of use, and makes room. It may lay the heap out again. */
  beginTick(): void {
    this.ticks++;
    this.dropFlows(UNUSED_TICKS);
    if (this.ticks % SWEEP_TICKS === 0 && this.byKey.size > 0) this.dropTiles(this.ticks / SWEEP_TICKS - 1);
    const isTight = this.wasFull || this.free.length < Math.max(LEAST_PAGES * 0.75, this.pageCount / 4);
    this.wasFull = false;
    if (!isTight || this.pageCount * this.pageLength * 8 > BUDGET_BYTES) return;
    for (let page = this.pageCount; page < this.pageCount * 2; page++) this.free.push(page);
    this.pageCount *= 2;
    this.heap.layOut();
  }

  /** Comes before each steering call, so that none finds a tile of an earlier map. */
  follow(): void {
    const { revision } = this.networks;
    if (revision === this.revision) return;
    [this.revision, this.byList] = [revision, new WeakMap()];
    this.clearTable();
  }

  /** The bits that a flow has in a tile's key. */
  flowOf(places: readonly Point[], gathers: boolean): number {
    return this.askFor(places, gathers).number << FLOW_SHIFT;
  }

  /** The same for a goal that moves, which keeps its bits under a name. */
  movingFlowOf(name: string, places: readonly Point[], track: GoalTrack): number {
    const key = `moving ${name}`;
    const flow = this.byKey.get(key) ?? this.addFlow(key, [], false);
    const [present, byBand] = [this.askFor(places, false), track.byBand.map((old) => this.askFor(old, false))];
    const { moving } = flow;
    const isSame = moving?.present === present && byBand.every((each, band) => each === moving.byBand[band]);
    flow.askedAt = this.ticks;
    flow.moving = { present, byBand, lent: moving?.lent ?? new Map() };
    for (const [entry, { flow: lender, network, index }] of isSame ? [] : flow.moving.lent) {
      if (this.lenderOf(flow, network, index) === lender) continue;
      this.table[entry * TileWord.length + TileWord.walker] = NO_WALKER;
      flow.moving.lent.delete(entry);
    }
    return flow.number << FLOW_SHIFT;
  }

  /** Returns how many tiles can be added now, which is at least `least`. It may empty the table. */
  makeRoom(least: number): number {
    if (this.free.length < least) this.dropFlows(0);
    if (this.free.length < least) {
      this.wasFull = true;
      this.dropTiles(Infinity);
    }
    const most = this.table.length / TileWord.length / 2;
    if (most - this.entries < least) this.clearTable();
    return Math.min(this.free.length, most - this.entries);
  }

  /** Gives their tiles to some entries of the table, whose keys are filled in. Those of one flow and walker share a search. */
  supply(entries: Int32Array): void {
    const { table, networks } = this;
    const placeOf = (entry: number) => table[entry * TileWord.length + TileWord.place];
    const walkerOf = (entry: number) => table[entry * TileWord.length + TileWord.walker];
    this.entries += entries.length;
    for (const entry of entries.sort((a, b) => walkerOf(a) - walkerOf(b) || placeOf(a) - placeOf(b))) {
      const place = placeOf(entry);
      const network = networks.ofWalker(walkerOf(entry) & ~ON_RIM);
      const index = ((place >> SECTOR_KEY_BITS) & SECTOR_MASK) * network.sectors.columns + (place & SECTOR_MASK);
      const flow = this.byNumber.get(place >>> FLOW_SHIFT)!;
      const lender = this.lenderOf(flow, network, index);
      const page = this.pageOf(lender, network, index, (walkerOf(entry) & ON_RIM) > 0);
      flow.moving?.lent.set(entry, { flow: lender, network, index });
      table[entry * TileWord.length + TileWord.address] = this.pages.byteOffset + page * this.pageLength * 4;
    }
  }

  private askFor(places: readonly Point[], gathers: boolean): Flow {
    let flow = this.byList.get(places);
    if (!flow || flow.gathers !== gathers || this.byKey.get(flow.key) !== flow) {
      flow = this.flowWithin(places, gathers, 1 / 2);
      flow.coarse = this.flowWithin(places, gathers, 1);
      this.byList.set(places, flow);
    }
    flow.askedAt = flow.coarse!.askedAt = this.ticks;
    return flow;
  }

  /** The flow whose tile leads those of a sector. */
  private lenderOf(flow: Flow, { ground, sectors }: Network, index: number): Flow {
    if (flow.moving) {
      const [{ present, byBand }, { side, all }] = [flow.moving, sectors];
      const middle = ground.pointAt(all[index].left + side / 2, all[index].top + side / 2);
      const isNear = isNearSector(
        present.coarse!.places,
        middle,
        side * ground.map.cellWidth,
        side * ground.map.cellHeight,
      );
      flow = isNear ? present : byBand[bandAt(index / all.length)];
    }
    return ground.spanX & ground.spanY & 1 ? flow.coarse! : flow;
  }

  private pageOf(flow: Flow, network: Network, index: number, isRim: boolean): number {
    const { revision, all } = network.sectors;
    let own = flow.byNetwork.get(network);
    if (own?.revision !== revision) {
      own = { goal: new Goal(network, flow.places, true, flow.gathers), revision, tiles: own?.tiles ?? new Map() };
      flow.byNetwork.set(network, own);
    }
    const key = isRim ? ~index : index;
    let tile = own.tiles.get(key);
    if (!tile) own.tiles.set(key, (tile = { page: this.free.pop()!, inputs: undefined, revision: 0, sweep: 0 }));
    tile.sweep = Math.floor(this.ticks / SWEEP_TICKS);
    if (tile.revision === revision) return tile.page;
    const inputs = inputsOf(network, own.goal, all[index], isRim);
    if (!tile.inputs || !areSameInputs(inputs, tile.inputs))
      this.pages.set(makeTile(network, own.goal, all[index], inputs), tile.page * this.pageLength);
    [tile.inputs, tile.revision] = [inputs, revision];
    return tile.page;
  }

  /** A goal that moves within a share of an open cell keeps its flow. */
  private flowWithin(places: readonly Point[], gathers: boolean, share: number): Flow {
    const snapped = places.map((point) => this.networks.snapped(point, share));
    const key = `${gathers} ${share} ${snapped.map(({ x, y }) => [x, y])}`;
    return this.byKey.get(key) ?? this.addFlow(key, snapped, gathers);
  }

  private addFlow(key: string, places: readonly Point[], gathers: boolean): Flow {
    do {
      this.lastNumber = (this.lastNumber % (-1 >>> FLOW_SHIFT)) + 1;
      if (this.lastNumber === 1) this.clearTable();
    } while (this.byNumber.has(this.lastNumber));
    const flow = {
      key,
      number: this.lastNumber,
      places,
      gathers,
      askedAt: this.ticks,
      coarse: undefined,
      byNetwork: new Map(),
    };
    this.byKey.set(key, flow);
    this.byNumber.set(flow.number, flow);
    return flow;
  }

  /** Drops the flows that nobody has asked for within `ticks`. Their entries stay in the table, where nobody looks for them. */
  private dropFlows(ticks: number): void {
    for (const { key, number, askedAt, byNetwork } of this.byKey.values()) {
      if (this.ticks - askedAt <= ticks) continue;
      this.byKey.delete(key);
      this.byNumber.delete(number);
      for (const { tiles } of byNetwork.values()) for (const { page } of tiles.values()) this.free.push(page);
    }
  }

  /** Drops those that were last wanted before a sweep. The rest are wanted again, because the table is emptied. */
  private dropTiles(sweep: number): void {
    for (const { byNetwork } of this.byKey.values())
      for (const [network, { tiles }] of byNetwork) {
        for (const [index, tile] of tiles) if (tile.sweep < sweep && tiles.delete(index)) this.free.push(tile.page);
        if (tiles.size === 0) byNetwork.delete(network);
      }
    this.clearTable();
  }

  private clearTable(): void {
    this.table.fill(0);
    this.entries = 0;
    for (const { moving } of this.byKey.values()) moving?.lent.clear();
  }
}
