import type { Amount } from '../../config/amount.ts';
import { quote } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Digests } from '../../formats/digests.ts';
import type { FogPicture } from '../../formats/resolved-look.ts';
import type { TileGrid } from '../../formats/tiles.ts';
import type { Entities } from '../entities/entities.ts';
import { f32, i32, u16, u32, u8 } from '../basics/number-types.ts';
import type { Kind } from '../entities/kind.ts';
import { columnOf, columnOrAmount } from '../entities/named-fields.ts';
import { MaskWord } from '../drawing/layout.ts';
import type { Heap } from '../memory/heap.ts';
import { KernelModule } from '../memory/kernel-module.ts';
import type { Kernels } from './compiled.ts';
import { clamp } from '../basics/math.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { FogWord, Known } from './layout.ts';
import { fogGridOf, isWall } from './walls.ts';

/** @internal */
export const FOG_KERNELS = /* @__PURE__ */ new KernelModule<Kernels>();

/** Once this many cells have changed, all the walls are read anew, which costs less than listing more. */
const MOST_CHANGED = 16_384;

/** A kind whose entities see for their team. */
export interface Eyes {
  kind: Kind;
  /** The field that holds each one's team, from 0. Without it, all see for team 0. */
  team?: string;
  /** How far each sees, in pixels: one of its fields, or an amount. */
  range: Amount;
  /** No wall blocks its sight, as from a tower. */
  overWalls?: boolean;
}

/** What `defineFog` takes. */
export interface FogDefinition {
  /** The fog lies just above this layer's sprites, and hides what is on that layer and on those below. */
  layer: string;
  eyes: readonly Eyes[];
  /** From 1 to 16. Default 2. */
  teams?: number;
  /** Kinds that are also drawn where the team has only been before. */
  landmarks?: readonly Kind[];
  /** Each team looks around once in this many ticks. Default 10. */
  every?: number;
  /** The side of its cells in pixels, in a scene with no tiles or solids. Default 32. */
  cell?: number;
  /** Its colour, and its opacity where nobody has been and where somebody was. Default: black, 1 and 0.5. */
  tint?: Amount;
  unseen?: Amount;
  seen?: Amount;
}

/** What a team knows of a place. */
export type Knowledge = 'unseen' | 'seen' | 'inSight';

export interface FogCheckpoint {
  grid: TileGrid;
  teams: Uint16Array[];
}

/** What the fog needs of its world. */
export interface FogSetting {
  heap: Heap;
  config: LiveConfig;
  entities: Entities;
  tiles: TileMap;
  size: { width: number; height: number };
}

/** What each team sees, and has seen. It is state, and follows the entities as a tick ends. */
export class Fog {
  /** @internal The address of its descriptor. */
  address = 0;
  private readonly grid: TileGrid & { stride: number };
  private teams: Uint16Array[] = [];
  private walls!: Uint8Array;
  private kernels!: () => Kernels;
  /** The cells whose walls may have changed, or nothing for all. */
  private changed?: Set<number>;

  /** @internal */
  constructor(
    /** @internal */
    readonly definition: Required<FogDefinition>,
    /** @internal The number of its layer. */
    readonly layer: number,
    private readonly setting: FogSetting,
  ) {
    const { tiles, size } = setting;
    const { columns, stride } = (this.grid = fogGridOf(tiles, size, definition.cell));
    const lineOf = (place: number) => Math.floor(place / stride);
    tiles.listeners.push((place) => {
      const across = tiles.solids.grid.columns;
      const listed = this.changed?.add(lineOf(place / across) * columns + lineOf(place % across)).size;
      if (listed === MOST_CHANGED) this.changed = undefined;
    });
  }

  /** What a team knows of a point. Beyond the map, it is what the team knows of the nearest edge. */
  at(team: number, x: number, y: number): Knowledge {
    const known = this.knownAt(this.cellsOf(team), x, y);
    return known === Known.inSight ? 'inSight' : known === Known.seen ? 'seen' : 'unseen';
  }

  /** Whether a point is in a team's sight. */
  sees(team: number, x: number, y: number): boolean {
    return this.knownAt(this.cellsOf(team), x, y) === Known.inSight;
  }

  /** Makes all that a team has not seen count as seen before, as if it had a map. */
  explore(team: number): void {
    const cells = this.cellsOf(team);
    for (let at = 0; at < cells.length; at++) if ((cells[at] & 0xff) === Known.unseen) cells[at] = Known.seen * 0x101;
  }

  /** @internal */
  cellsOf(team: number): Uint16Array {
    const cells = this.teams[team];
    if (!cells)
      throw new RangeError(`the fog has the teams 0 to ${this.teams.length - 1}, and no team ${quote(team)}.`);
    return cells;
  }

  /** @internal Teams take turns, so that no tick has all the work. As a scene starts, all look. */
  endTick(worldTicks: number, worldRan: boolean): void {
    for (let team = 0; team < this.teams.length; team++) {
      const isTurn = worldRan && this.ticksSinceLook(team, worldTicks) === 0;
      if (isTurn || worldTicks === 0) this.look(team);
    }
  }

  /** @internal */
  pictureFor(team: number, worldTicks: number): FogPicture {
    const { definition, layer, grid } = this;
    const [tint, unseen, seen] = [definition.tint, definition.unseen, definition.seen].map((amount) =>
      this.setting.config.resolve(amount),
    );
    const since = this.ticksSinceLook(team, worldTicks);
    const { every } = definition;
    const age = since < worldTicks ? since + 1 : Infinity;
    return { ...grid, team, layer, tint, unseen, seen, cells: this.cellsOf(team).slice(), age, every };
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    const { columns, rows, cellWidth, cellHeight } = this.grid;
    const teams = Array.from({ length: this.definition.teams }, () => heap.reserve(u16, columns * rows, 0));
    const [eyes, walls] = [heap.reserve(u16, columns * rows), heap.reserve(u8, columns * rows)];
    const [sums, descriptor] = [heap.reserve(i32, (columns + 1) * (rows + 1), 0), heap.reserve(u32, FogWord.length)];
    this.kernels = heap.reserveKernels(FOG_KERNELS);
    return () => {
      heap.ownView(descriptor).set([columns, rows, 0, 0, eyes.address, walls.address, sums.address]);
      heap.ownView({ ...descriptor, type: f32 }).set([cellWidth, cellHeight], MaskWord.cellWidth);
      [this.address, this.walls] = [descriptor.address, heap.view(walls)];
      this.teams = teams.map((region) => heap.view(region));
    };
  }

  /** @internal */
  checkpoint(): FogCheckpoint {
    return { grid: this.grid, teams: this.teams.map((cells) => cells.slice()) };
  }

  /** @internal A saved game may be from before the fog, or have other cells. */
  restore(saved?: FogCheckpoint): void {
    const { columns, cellWidth, cellHeight } = this.grid;
    this.teams.forEach((cells, team) => {
      const own = saved?.teams[team];
      if (!own) return (cells.fill(0), this.look(team));
      if (JSON.stringify(saved.grid) === JSON.stringify(this.grid)) return cells.set(own);
      for (let at = 0; at < cells.length; at++)
        cells[at] =
          own[cellAt(saved.grid, ((at % columns) + 0.5) * cellWidth, (Math.floor(at / columns) + 0.5) * cellHeight)];
    });
  }

  /** @internal */
  digest(digests: Digests): void {
    digests.addValue('world.fog', this.teams);
  }

  private knownAt(cells: Uint16Array, x: number, y: number): Known {
    return cells[cellAt(this.grid, x, y)] & 0xff;
  }

  private ticksSinceLook(team: number, worldTicks: number): number {
    const { every, teams } = this.definition;
    return (worldTicks + Math.floor((team * every) / teams)) % every;
  }

  private look(team: number): void {
    const { heap, entities, config, tiles } = this.setting;
    const { address, walls, grid, changed } = this;
    const [kernels, cells] = [this.kernels(), this.teams[team].byteOffset];
    for (const cell of changed ?? walls.keys()) walls[cell] = Number(isWall(tiles, grid, cell));
    if (changed?.size !== 0) kernels.sumWalls(address);
    this.changed = new Set();

    kernels.closeEyes(address, cells);
    for (const { kind, team: field, range, overWalls = false } of this.definition.eyes) {
      const pool = entities.pools.find((each) => each.kind === kind)!;
      const teams = field === undefined ? ([0, 0] as const) : columnOf(pool, 'team', field, 'whole');
      const ranges = columnOrAmount(pool, 'range', range, config);
      kernels.placeEyes(address, pool.storage.address, pool.count, team, teams[0], teams[1], ...ranges, overWalls);
    }
    heap.runInChunks(kernels.castSight, grid.rows, 4, [address, cells]);
  }
}

/** It divides as the kernels do, in 32 bits, so that rules and the picture agree on a cell's very edge. */
function cellAt({ columns, rows, cellWidth, cellHeight }: TileGrid, x: number, y: number): number {
  const row = clamp(Math.floor(Math.fround(y / Math.fround(cellHeight))), 0, rows - 1);
  return row * columns + clamp(Math.floor(Math.fround(x / Math.fround(cellWidth))), 0, columns - 1);
}
