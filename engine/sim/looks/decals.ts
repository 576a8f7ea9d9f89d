// Marks that stay on the ground, and lines that fade. The page keeps them, so a tick pays only for those that it adds.
import { InputError, quote, unknownName } from '../../config/input-error.ts';
import type { DecalUpdate } from '../../formats/decals.ts';
import type { Ink } from '../../formats/marks.ts';
import { HALF_ONE, ShapeField, ShapeType, SpriteField } from '../../layouts/record-layout.ts';
import { maskOf, toAngleSteps } from '../../layouts/records.ts';
import { atan2, clamp, hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Channel, Feature } from '../features/feature.ts';
import { defineFeature } from '../game/define-feature.ts';
import type { World } from '../world.ts';
import { DecalList, type SavedDecals } from './decal-list.ts';

/** One sort of decal, for `defineDecals`. */
export interface DecalDefinition {
  /** They lie over this layer's tiles and grids, and under its sprites. Default: the bottom layer. */
  layer?: string;
  /** How many sprites show, and how many lines, up to 1,000,000. The oldest tenth of those fade. Default 10,000. */
  most?: number;
  /** How long each lasts, in the world's time. Default: for ever. */
  seconds?: number;
  /** The last of those seconds, in which it fades. Default: all. */
  fade?: number;
}

const MOST_DECALS = 1_000_000;
const PLAIN = {};

/** The decals of one sort. They rewind and are saved, and are not in the hash. */
export class Decals {
  /** @internal Its sprites and its lines. */
  readonly lists: DecalList[];
  /** @internal A record holds its sprite's place in this list, because the game's frames may be others after an update. */
  names: string[] = [];
  private readonly layer: string;
  private readonly fade: number;

  /** @internal */
  constructor(
    private readonly world: World,
    { layer = world.layerNames[0], most = 10_000, seconds = 0, fade = seconds }: DecalDefinition,
  ) {
    if (!world.layerNames.includes(layer)) throw new InputError(unknownName('layer', layer, world.layerNames));
    if (!Number.isInteger(most) || most < 1 || most > MOST_DECALS)
      throw new InputError(`decals take from 1 to ${MOST_DECALS} as "most", not ${quote(most)}.`);
    const [life, fading] = [seconds, fade].map((time) => Math.ceil(time * world.tickRate));
    if (!(life >= 0 && life < Infinity && fading >= 0))
      throw new InputError('the "seconds" and the "fade" of decals are numbers from 0.');
    [this.layer, this.fade, this.lists] = [layer, fading, [new DecalList(most, life), new DecalList(most, life)]];
  }

  /** Leaves a still frame at a point. `size` is its width, by default the sprite's own. */
  add(sprite: string, point: Point, options: Ink & { size?: number; angle?: number } = PLAIN): void {
    const { sprites } = this.world.sources;
    const frame = sprites.stillOf(sprite);
    const [list] = this.lists;
    const at = this.begin(
      list,
      point.x,
      point.y,
      options.size ?? sprites.sizeOf(frame).width,
      options.angle ?? 0,
      options,
    );
    list.records.setBits(at, SpriteField.stretch, HALF_ONE);
    list.records.setBits(at, SpriteField.frame, (this.names.indexOf(sprite) + 1 || this.names.push(sprite)) - 1);
  }

  /** Leaves a line with round ends, such as a beam or a skid mark. */
  line(from: Point, to: Point, options: Ink & { width?: number } = PLAIN): void {
    const [, list] = this.lists;
    const [across, down] = [to.x - from.x, to.y - from.y];
    const at = this.begin(
      list,
      from.x + across / 2,
      from.y + down / 2,
      hypot(across, down),
      atan2(down, across),
      options,
    );
    list.records.setBits(at, ShapeField.type, ShapeType.line);
    list.records.setFloat(at, ShapeField.thickness, options.width ?? 2);
    list.records.setFloat(at, ShapeField.fill, 1);
  }

  /** Takes all of them away. */
  clear(): void {
    for (const list of this.lists) list.restore();
  }

  /** @internal */
  updates(): DecalUpdate[] {
    const { world, layer, fade } = this;
    const { sprites } = world.sources;
    return this.lists.map((list, isLines) => {
      const { most, life, end, sent } = list;
      const first = list.firstAt(world.ticks);
      const frames = isLines || sent === end ? undefined : this.names.map((name) => sprites.stillOf(name));
      return {
        layer,
        isLines: Boolean(isLines),
        most,
        life,
        fade,
        first,
        end,
        words: list.wordsFrom(Math.max(first, sent), frames),
      };
    });
  }

  /** @internal A sprite that the game no longer has leaves nothing. */
  restore({ names, lists }: Saved[string] = { names: [], lists: [] }): void {
    const { frames } = this.world.sources.sprites.manifest;
    const isKnown = names.every((name) => frames.some((frame) => frame.name === name));
    this.names = isKnown ? [...names] : [];
    this.lists.forEach((list, isLines) => list.restore(isLines || isKnown ? lists[isLines] : undefined));
  }

  private begin(
    list: DecalList,
    x: number,
    y: number,
    width: number,
    angle: number,
    { tint = 0xffffff, alpha = 1 }: Ink,
  ): number {
    const at = list.add(this.world.ticks);
    const { records } = list;
    records.setFloat(at, SpriteField.x, x);
    records.setFloat(at, SpriteField.y, y);
    records.setFloat(at, SpriteField.width, width);
    records.setBits(at, SpriteField.angle, toAngleSteps(angle));
    records.setBits(at, SpriteField.tint, tint);
    records.setBits(at, SpriteField.alpha, Math.round(clamp(alpha, 0, 1) * maskOf(SpriteField.alpha)));
    return at;
  }
}

type Saved = Record<string, { names: string[]; lists: SavedDecals[] }>;
type Sorts = Record<string, Decals>;

const listsOf = (sorts: Sorts) => Object.values(sorts).flatMap(({ lists }) => lists);

const channel: Channel<Sorts> = {
  changes: (sorts) => Object.values(sorts).flatMap((decals) => decals.updates()),
  delivered: (sorts) => listsOf(sorts).forEach((list) => (list.sent = list.end)),
  resend: (sorts) => listsOf(sorts).forEach((list) => (list.sent = 0)),
};

/** Declares a game's sorts of decal, by name. List it in the game's `features`, and get them from `world.use`. */
export function defineDecals<Name extends string>(sorts: Record<Name, DecalDefinition>): Feature<Record<Name, Decals>> {
  const each = <From, To>(all: Record<string, From>, make: (own: From) => To) =>
    Object.fromEntries(Object.entries(all).map(([name, own]) => [name, make(own)]));
  const feature = defineFeature<Sorts, Saved>('decals', {
    create: (world) => each<DecalDefinition, Decals>(sorts, (definition) => new Decals(world, definition)),
    immutable: true,
    save: (all) => each(all, ({ names, lists }) => ({ names: [...names], lists: lists.map((list) => list.save()) })),
    restore(saved, all) {
      for (const [name, decals] of Object.entries(all)) decals.restore(saved[name]);
      return all;
    },
    digest: () => 0,
    inspect: (all) => each(all, ({ lists: [sprites, lines] }) => ({ sprites: sprites.end, lines: lines.end })),
    mark: (all) => listsOf(all).reduce((sum, { end }) => sum + end, 0),
  });
  return Object.assign(feature, { channel }) as Feature as Feature<Record<Name, Decals>>;
}
