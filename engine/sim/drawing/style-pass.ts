// How whole kinds are shown: what a cover hides, what `lookOf` adds, and where a projection puts them. Nothing here changes the state.
import type { Amount } from '../../config/amount.ts';
import { InputError, withPlace } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Look } from '../../formats/resolved-look.ts';
import type { Projected } from '../../layouts/projection.ts';
import { OUTLINE_STEPS, RECORD_WORDS } from '../../layouts/record-layout.ts';
import type { Entities } from '../entities/entities.ts';
import { f32, u16, u32, type FieldType } from '../basics/number-types.ts';
import type { Kind } from '../entities/kind.ts';
import { PoolWord } from '../entities/layout.ts';
import { columnOf } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { ShownRows } from '../entities/stillness.ts';
import type { Heap } from '../memory/heap.ts';
import { KernelModule, type FileReader } from '../memory/kernel-module.ts';
import type { Kernels } from './compiled.ts';
import type { Region } from '../memory/regions.ts';
import { clamp } from '../basics/math.ts';
import type { KindLookOptions } from './kind-look.ts';
import type { Layer } from './layer.ts';
import { StyleWord, OrnamentWord, THINNING_SIDE } from './layout.ts';
import { describeOrnament, ORNAMENTS, type OrnamentName } from './ornaments.ts';
import { describeView, type PackedPool, type PackView } from './pack-layer.ts';
import { PlacedColumns, SPARE_ROWS } from './placed-columns.ts';
import { hasFootprint, STRIP_ROOM, Strips } from './strips.ts';
import type { Sprites } from '../entities/sprites.ts';

/** What a feature hides from a team's view, on one layer and those below it. */
export interface Cover {
  readonly layer: number;
  sees(team: number, x: number, y: number): boolean;
  /** Whether an entity of a kind is drawn there. */
  shows(team: number, kind: Kind, x: number, y: number): boolean;
  /** What a kernel needs to answer `shows`: the first three words of `StyleWord`. */
  maskFor(team: number, kind: Kind): number[];
  createStylePass(setting: StyleSetting): StylePass;
}

export interface StyleSetting {
  heap: Heap;
  config: LiveConfig;
  sprites: Sprites;
  entities: Entities;
  layers: readonly Layer[];
  looks: readonly (KindLookOptions & { kind: Kind })[];
  cover?: Cover;
  view: Projected;
  look: Look;
}

/** What brings the style pass into a game. */
export interface Styling {
  /** @internal */
  load(read: FileReader): Promise<void>;
  /** @internal */
  createStylePass(setting: StyleSetting): StylePass;
}

/** Who looks at a layer. `pixel` is a CSS pixel in world pixels, and has `density` of the device's. With no `team`, a cover hides nothing. */
export interface Onlooker {
  view: PackView;
  /** The rectangle of the world that holds all of `view`. */
  ground: Pick<PackView, 'x' | 'y' | 'width' | 'height'>;
  pixel: number;
  density: number;
  team?: number;
  player: number;
  /** Takes some records, which it must copy. Bars lie over the layer's sprites, and the rest under them. */
  add(isOver: boolean, words: Uint32Array): void;
}

/** A descriptor like its pool's, with some columns of its own. */
interface StyledColumns {
  look: KindLookOptions;
  descriptor: Region<Uint32Array>;
  alpha: Region;
  tint: Region;
  sprite: Region;
  outline?: Region;
}

const MOST_TEAMS = 255;

const STYLE_KERNELS = /* @__PURE__ */ new KernelModule<Kernels>();

export const loadStylePass = (read: FileReader) =>
  STYLE_KERNELS.load(read, new URL('./compiled.wasm?no-inline', import.meta.url));

export const STYLING: Styling = { load: loadStylePass, createStylePass: (setting) => new StylePass(setting) };

export class StylePass {
  private kernels!: () => Kernels;
  private readonly styledColumnsOf = new Map<Pool, StyledColumns>();
  /** Where each pool stands, and where it is lifted to, if those are not its own positions. */
  private readonly placesOf = new Map<Pool, { grounded?: PlacedColumns; lifted?: PlacedColumns }>();
  private request!: Region<Uint32Array>;

  constructor(private readonly setting: StyleSetting) {
    const kinds = setting.looks.map(({ kind }) => setting.entities.of(kind).kind);
    const twice = kinds.find((kind, index) => kinds.indexOf(kind) < index);
    if (twice) throw new InputError(`${twice.name} is in "looks" twice. Give it one, with all its parts.`);
    setting.layers.forEach((layer, index) => {
      if (this.isUpright(index)) layer.guestRoom += layer.pools.filter(hasFootprint).length * STRIP_ROOM;
    });
    for (const look of setting.looks)
      withPlace(
        () => `the look of ${look.kind.name}`,
        () => checkLook(look, setting.entities.of(look.kind)),
      );
  }

  reserve(heap: Heap): () => void {
    const { layers, looks, cover, view } = this.setting;
    this.request = heap.reserve(u32, OrnamentWord.length + MOST_TEAMS + 1);
    this.kernels = heap.reserveKernels(STYLE_KERNELS);
    heap.reserveScratch((THINNING_SIDE * THINNING_SIDE) / 8);
    layers.forEach(({ pools }, layer) => {
      for (const pool of pools) {
        const look = looks.find(({ kind }) => kind === pool.kind);
        const isUpright = this.isUpright(layer);
        this.placesOf.set(pool, {
          grounded: isUpright ? new PlacedColumns(heap, pool, view, true) : undefined,
          lifted: look?.height ? new PlacedColumns(heap, pool, view, isUpright, look.height) : undefined,
        });
        if (!look && layer > (cover?.layer ?? -1)) continue;
        const [alpha, tint, sprite] = [f32, u32, u16].map((type: FieldType) =>
          heap.reserveDerived(type, () => pool.storage.rows + SPARE_ROWS),
        );
        this.styledColumnsOf.set(pool, {
          look: look ?? {},
          descriptor: heap.reserve(u32, PoolWord.length),
          alpha,
          tint,
          sprite,
          outline: look?.outline && heap.reserveDerived(u32, () => pool.storage.rows + SPARE_ROWS),
        });
      }
    });
    return () => {};
  }

  /** Returns a layer's pools as they are to be packed. It overwrites the scratch. */
  style(layer: number, onlooker: Onlooker): PackedPool[] {
    return this.setting.layers[layer].pools.map((pool) =>
      withPlace(
        () => `the look of ${pool.kind.name}`,
        () => this.stylePool(pool, layer, onlooker),
      ),
    );
  }

  private isUpright(layer: number): boolean {
    return Boolean(this.setting.view.isometric) && !this.setting.look.layers[layer].flat;
  }

  private stylePool(whole: Pool, layer: number, onlooker: Onlooker): PackedPool {
    const { heap, sprites, layers, view } = this.setting;
    const places = this.placesOf.get(whole)!;
    const pool = (!places.lifted && whole.still?.rowsIn(onlooker.ground)) || whole;
    const grounded = places.grounded?.place(this.kernels(), pool) ?? pool.storage.address;
    const address = places.lifted?.place(this.kernels(), pool) ?? grounded;
    const setting = { heap, sprites, layer: layers[layer], aspect: view.isometric! };
    const strips = places.grounded && hasFootprint(whole) ? new Strips(setting, whole, pool) : undefined;
    const packed = { count: pool.count, address, grounded, strips };
    return this.styledColumnsOf.has(whole)
      ? { ...packed, ...this.fillColumns(whole, pool, packed, layer, onlooker) }
      : packed;
  }

  /** Fills a pool's styled columns, and adds its ornaments. */
  private fillColumns(
    whole: Pool,
    pool: ShownRows,
    placed: Required<Pick<PackedPool, 'address' | 'grounded'>>,
    layer: number,
    onlooker: Onlooker,
  ) {
    const { heap, config, cover, sprites } = this.setting;
    const { count, storage, kind } = pool;
    const styledColumns = this.styledColumnsOf.get(whole)!;
    const { pixel, density, team, player } = onlooker;
    const { look, descriptor } = styledColumns;
    const { far, ring } = look;
    const ringBits = ring?.byPlayer ? 1 << player : -1;
    const usualSize = whole.storage.template.get(kind.measure)![0] * (kind.measure === 'radius' ? 2 : 1);
    const isBelow = (pixels: Amount) => usualSize * density < config.resolve(pixels) * pixel;
    const isFar = far !== undefined && isBelow(far.below ?? 6);
    const has = (part: OrnamentName) => look[part] && !isFar && !isBelow(look[part].below ?? ORNAMENTS[part].below);

    const words = heap.view(descriptor);
    words.set(heap.view({ ...descriptor, address: placed.address }));
    [words[PoolWord.alpha], words[PoolWord.tint]] = [styledColumns.alpha.address, styledColumns.tint.address];
    const request = heap.view(this.request).fill(0, 0, StyleWord.length);
    request[StyleWord.frame] = -1;
    const farFrame = far && sprites.stillOf(far.sprite);
    const least = config.resolve(far?.least ?? 0) * pixel;
    const farSize = config.resolve(far?.size ?? 1) * usualSize;
    if (isFar) {
      [words[PoolWord.sprite], words[PoolWord.shownSince], request[StyleWord.frame]] = [
        styledColumns.sprite.address,
        0,
        farFrame!,
      ];
      heap.view({ ...descriptor, type: f32 })[PoolWord.sizeScale] *= Math.max(farSize, least) / (usualSize || 1);
    }
    if (cover && team !== undefined && layer <= cover.layer) request.set(cover.maskFor(team, kind), StyleWord.mask);
    if (look.team) {
      const { field, tints } = look.team;
      request.set(
        [...columnOf(pool, 'team', field, 'whole'), request.byteOffset + OrnamentWord.length * 4],
        StyleWord.teams,
      );
      request.fill(0xffffff, OrnamentWord.length);
      request.set(
        tints.slice(0, MOST_TEAMS).map((tint) => config.resolve(tint)),
        OrnamentWord.length,
      );
    }
    if (ring && !has('ring'))
      request.set(
        [...columnOf(pool, 'ring', ring.field, 'whole'), config.resolve(ring.tint ?? ORNAMENTS.ring.tint), ringBits],
        StyleWord.marked,
      );

    const outline = look.outline && !isFar ? this.describeOutline(pool, look.outline) : undefined;
    if (outline) {
      words[PoolWord.value] = styledColumns.outline!.address;
      request.set(outline, StyleWord.outline);
    }
    // Ornaments overwrite the request, and a lifted pool is styled again after them.
    const style = request.slice(0, StyleWord.length);

    const [kernels, view] = [this.kernels(), describeView(heap, onlooker.view)];
    const styleAt = (address: number) => {
      const places = heap.view({ ...descriptor, address });
      for (const word of [PoolWord.x, PoolWord.y, PoolWord.previousX, PoolWord.previousY]) words[word] = places[word];
      request.set(style);
      heap.runInChunks(kernels.styleRows, count, 2048, [
        storage.address,
        address,
        descriptor.address,
        view,
        request.byteOffset,
      ]);
    };
    const aspect = this.isUpright(layer) ? this.setting.view.isometric : undefined;
    const adorn = (part: OrnamentName) => {
      if (!look[part]) return;
      // An ornament that is left out is still described, so that a wrong name is reported at any zoom.
      describeOrnament(request, pool, part, look, { config, pixel, aspect });
      request[OrnamentWord.bits] = part === 'ring' ? ringBits : -1;
      const made = has(part)
        ? kernels.writeOrnaments(descriptor.address, count, view, request.byteOffset, heap.scratch)
        : 0;
      if (made > 0)
        onlooker.add(part === 'bar', heap.view({ type: u32, address: heap.scratch, length: made * RECORD_WORDS }));
    };
    // A shadow may be in view while what casts it is not.
    const isLifted = placed.address !== placed.grounded;
    if (!isLifted || has('shadow') || has('ring')) styleAt(placed.grounded);
    adorn('shadow');
    adorn('ring');
    if (isLifted) styleAt(placed.address);
    if (isFar && farSize < least / 2) kernels.thinOut(descriptor.address, count, view, least / 2, heap.scratch);
    adorn('bar');
    return {
      address: descriptor.address,
      // A pool that is not lifted is sorted by its styled columns, so that sorting skips the batches that are all hidden.
      grounded: isLifted ? placed.grounded : undefined,
      isFar,
      hasOutlines: Boolean(outline),
    };
  }

  /** The words of `StyleWord` from `outline` on. An outline of no width has none. */
  private describeOutline(pool: ShownRows, { tint = 0, width = 1, field }: NonNullable<KindLookOptions['outline']>) {
    const { config } = this.setting;
    const steps = clamp(Math.round(config.resolve(width) * OUTLINE_STEPS), 0, 0xff);
    const chosen = field === undefined ? [] : columnOf(pool, 'outline', field, 'whole');
    return steps > 0 ? [(config.resolve(tint) & 0xffffff) | (steps << 24), ...chosen] : undefined;
  }
}

function checkLook({ height, outline }: KindLookOptions, { kind, storage }: Pool): void {
  if (height !== undefined && kind.fields[height]?.name !== 'f32')
    throw new InputError(`its height is the name of one of its f32 fields, and "${height}" is none.`);
  if (outline && ('trailX' in storage.fields || storage.hasValue))
    throw new InputError('a kind with an outline needs a layer that has no trails and no value.');
}
