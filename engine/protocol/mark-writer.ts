// Marks as records. The worker writes those of a game's `draw`, and the page those of its view.
import type { Ink, Marks } from '../formats/marks.ts';
import { HALF_ONE, RECORD_BYTES, RECORD_WORDS, ShapeField, ShapeType, SpriteField } from '../layouts/record-layout.ts';
import { maskOf, Records, toAngleSteps, toHalf } from '../layouts/records.ts';
import { onPlane, placeOn, type LayerSight, type Spot } from './view.ts';

const PLAIN = {};

export const isInSight = (sight: LayerSight, { x, y }: Spot, reach: number) =>
  Math.abs(x - sight.x) <= sight.width / 2 + reach && Math.abs(y - sight.y) <= sight.height / 2 + reach;

/** Records of one sort for one layer. Its room is kept from one snapshot to the next. */
export class RecordList {
  count = 0;
  records = new Records(new ArrayBuffer(0));

  /** Returns the number of the first of some new records, all of whose fields are 0. */
  add(more = 1): number {
    const { words } = this.records;
    this.count += more;
    if (this.count * RECORD_WORDS > words.length) {
      this.records = new Records(new ArrayBuffer(Math.max(this.count * 2, 64) * RECORD_BYTES));
      this.records.words.set(words);
    }
    return this.count - more;
  }

  append(words: Uint32Array): void {
    const first = this.add(words.length / RECORD_WORDS);
    this.records.words.set(words, first * RECORD_WORDS);
  }

  clear(): void {
    this.records.words.fill(0, 0, this.count * RECORD_WORDS);
    this.count = 0;
  }
}

/** The names that marks may use. Each function throws on any other. */
export interface MarkNames {
  layers: number;
  layerOf(name: string): number;
  frameOf(name: string): number;
  sizeOf(frame: number): { width: number; height: number };
  /** The greatest reach of any frame, in its widths. */
  tallest: number;
}

export class MarkWriter implements Marks {
  pixel = 1;
  /** For each layer. Records are relative to the centre of its sight. */
  readonly shapes: RecordList[];
  readonly marks: RecordList[];
  protected sights: LayerSight[] = [];
  /** The way that the next marks have come since the last tick, in the world. */
  protected moved?: Spot;

  constructor(private readonly names: MarkNames) {
    [this.shapes, this.marks] = [0, 1].map(() => Array.from({ length: names.layers }, () => new RecordList()));
  }

  /** Takes away all marks. `sights` has what each layer shows. */
  clear(sights: LayerSight[], pixel: number): void {
    [this.sights, this.pixel, this.moved] = [sights, pixel, undefined];
    for (const list of [...this.shapes, ...this.marks]) list.clear();
  }

  sightOf(layer: string): LayerSight {
    const { x, y, width, height } = onPlane(this.sights[this.names.layerOf(layer)]);
    return { x, y, width, height };
  }

  line(layer: string, x: number, y: number, toX: number, toY: number, options: Ink & { width?: number } = PLAIN): void {
    const { x: across, y: down } = placeOn(this.sights[this.names.layerOf(layer)], { x: toX - x, y: toY - y });
    const angle = Math.atan2(down, across);
    this.shape(
      layer,
      (x + toX) / 2,
      (y + toY) / 2,
      Math.sqrt(across * across + down * down),
      ShapeType.line,
      options.width ?? 2,
      1,
      options,
      angle,
    );
  }

  ring(
    layer: string,
    x: number,
    y: number,
    radius: number,
    options: Ink & { width?: number; fill?: number } = PLAIN,
  ): void {
    this.shape(layer, x, y, radius * 2, ShapeType.ring, options.width ?? 2, options.fill ?? 1, options);
  }

  bar(
    layer: string,
    x: number,
    y: number,
    width: number,
    fill: number,
    options: Ink & { height?: number } = PLAIN,
  ): void {
    this.shape(layer, x, y, width, ShapeType.bar, options.height ?? 4, fill, options);
  }

  rect(
    layer: string,
    x: number,
    y: number,
    width: number,
    height: number,
    options: Ink & { angle?: number; outline?: number } = PLAIN,
  ): void {
    const [across, down] = [Math.abs(width), Math.abs(height)];
    const hollow = 1 - (2 * (options.outline ?? Infinity)) / Math.min(across, down);
    this.shape(layer, x, y, across, ShapeType.rect, down, hollow || 0, options, options.angle);
  }

  sprite(
    layer: string,
    sprite: string,
    x: number,
    y: number,
    size: number,
    { tint = 0xffffff, alpha = 1, height }: Ink & { height?: number } = PLAIN,
  ): void {
    const { names } = this;
    const index = names.layerOf(layer);
    const place = placeOn(this.sights[index], { x, y });
    if (!isInSight(this.sights[index], place, (size + (height ?? 0)) * names.tallest)) return;
    const [list, frame] = [this.marks[index], names.frameOf(sprite)];
    const at = this.begin(list, this.sights[index], place, size, tint, alpha);
    const natural = names.sizeOf(frame);
    list.records.setBits(
      at,
      SpriteField.stretch,
      height === undefined ? HALF_ONE : toHalf((height * natural.width) / (size * natural.height)),
    );
    list.records.setBits(at, SpriteField.frame, frame);
  }

  private shape(
    name: string,
    x: number,
    y: number,
    length: number,
    type: ShapeType,
    thickness: number,
    fill: number,
    { tint = 0xffffff, alpha = 1 }: Ink,
    angle = 0,
  ): void {
    const layer = this.names.layerOf(name);
    const sight = this.sights[layer];
    const place = placeOn(sight, { x, y });
    if (!isInSight(sight, place, (length / 2 + thickness) * (sight.whole?.isometric ?? 1))) return;
    const list = this.shapes[layer];
    const at = this.begin(list, sight, place, length, tint, alpha);
    list.records.setBits(at, SpriteField.angle, toAngleSteps(angle));
    list.records.setBits(at, ShapeField.type, type);
    list.records.setFloat(at, ShapeField.thickness, thickness);
    list.records.setFloat(at, ShapeField.fill, Math.min(Math.max(fill, 0), 1));
  }

  /** As a record has it. */
  protected movementOn(sight: LayerSight): number {
    if (!this.moved) return 0;
    const { x, y } = placeOn(sight, this.moved);
    return toHalf(x) | (toHalf(y) << 16);
  }

  protected begin(
    list: RecordList,
    sight: LayerSight,
    { x, y }: Spot,
    size: number,
    tint: number,
    alpha: number,
  ): number {
    const at = list.add();
    const { records } = list;
    records.setFloat(at, SpriteField.x, x - sight.x);
    records.setFloat(at, SpriteField.y, y - sight.y);
    records.setBits(at, SpriteField.movement, this.movementOn(sight));
    records.setFloat(at, SpriteField.width, size);
    records.setBits(at, SpriteField.tint, tint);
    records.setBits(at, SpriteField.alpha, Math.round(Math.min(Math.max(alpha, 0), 1) * maskOf(SpriteField.alpha)));
    return at;
  }
}
