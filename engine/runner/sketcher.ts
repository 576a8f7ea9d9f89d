import { lookUp } from '../config/input-error.ts';
import type { TextLook } from '../formats/resolved-look.ts';
import { HALF_ONE, RECORD_BYTES, RECORD_WORDS, ShapeField, ShapeType, SpriteField } from '../layouts/record-layout.ts';
import { maskOf, Records, toAngleSteps } from '../layouts/records.ts';
import { ALIGNS } from '../layouts/texts.ts';
import { withMapParallax, type Sight } from '../protocol/view.ts';
import { RisingTextValue, type RisingTexts } from '../sim/effects/rising-texts.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { Ink, Sketch } from '../sim/effects/sketch.ts';

const PLAIN = {};
/** The share of its life in which a rising text swells in, and from which it fades. */
const [SWELLING, FADING] = [0.12, 0.6];

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** A number as a half float, as the packing kernel makes them. What is too small becomes 0, and what is too large the most. */
function toHalf(value: number): number {
  float[0] = Math.min(Math.abs(value), 65_504);
  return (value < 0 ? 0x8000 : 0) | (float[0] >= 6.2e-5 ? (floatBits[0] - 0x37fff000) >>> 13 : 0);
}

const isInSight = (sight: Sight, x: number, y: number, reach: number) =>
  Math.abs(x - sight.x) <= sight.width / 2 + reach && Math.abs(y - sight.y) <= sight.height / 2 + reach;

/** Records of one sort for one layer. Its room is kept from one snapshot to the next. */
class RecordList {
  count = 0;
  records = new Records(new ArrayBuffer(0));

  /** Returns the number of a new record, all of whose fields are 0. */
  add(): number {
    const { words } = this.records;
    if (this.count * RECORD_WORDS === words.length) {
      this.records = new Records(new ArrayBuffer(Math.max(this.count * 2, 64) * RECORD_BYTES));
      this.records.words.set(words);
    }
    return this.count++;
  }

  clear(): void {
    this.records.words.fill(0, 0, this.count * RECORD_WORDS);
    this.count = 0;
  }
}

/** Turns what a game draws, and its rising texts, into records. */
export class Sketcher implements Sketch {
  readonly shapes: RecordList[];
  readonly marks: RecordList[];
  /** For each of the scene's, with the centre of what it shows. */
  readonly scenery: { list: RecordList; sight: Sight }[] = [];
  /** Each text, and its `TextValue`s. */
  texts = { words: [] as string[], values: [] as number[] };
  private readonly layers: Map<string, number>;
  private sights: Sight[] = [];
  private movement = 0;

  constructor(private readonly simulation: Simulation) {
    const { layers } = simulation.look;
    this.layers = new Map(layers.map(({ name }, index) => [name, index]));
    [this.shapes, this.marks] = [0, 1].map(() => layers.map(() => new RecordList()));
  }

  /** `sights` has what each layer shows. Records are relative to its centre. */
  collect(sights: Sight[], callsGame: boolean): void {
    this.sights = sights;
    this.movement = 0;
    for (const list of [...this.shapes, ...this.marks]) list.clear();
    this.texts = { words: [], values: [] };
    this.addScenery();
    if (callsGame) this.simulation.draw(this);
    for (const risingTexts of this.simulation.effects.risingTexts.values()) this.addRisingTexts(risingTexts);
  }

  moveWith({ vx, vy } = { vx: 0, vy: 0 }): void {
    const dt = this.simulation.worldRan ? 1 / this.simulation.game.tickRate : 0;
    this.movement = toHalf(vx * dt) | (toHalf(vy * dt) << 16);
  }

  line(layer: string, x: number, y: number, toX: number, toY: number, options: Ink & { width?: number } = PLAIN): void {
    const angle = Math.atan2(toY - y, toX - x);
    this.shape(
      layer,
      (x + toX) / 2,
      (y + toY) / 2,
      Math.hypot(toX - x, toY - y),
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
    const { sprites } = this.simulation;
    const index = lookUp('layer', layer, this.layers);
    if (!isInSight(this.sights[index], x, y, (size + (height ?? 0)) * sprites.tallest)) return;
    const [list, frame] = [this.marks[index], sprites.stillOf(sprite)];
    const at = this.begin(list, this.sights[index], x, y, size, tint, alpha);
    const natural = sprites.sizeOf(frame);
    list.records.setBits(
      at,
      SpriteField.stretch,
      height === undefined ? HALF_ONE : toHalf((height * natural.width) / (size * natural.height)),
    );
    list.records.setBits(at, SpriteField.frame, frame);
  }

  text(
    style: string,
    x: number,
    y: number,
    text: string | number,
    { tint = -1, alpha = 1, scale = 1, align }: Parameters<Sketch['text']>[4] & object = PLAIN,
  ): void {
    const { look } = lookUp('text', style, this.simulation.effects.risingTexts);
    this.write(align ? { ...look, align } : look, x, y, String(text), tint, alpha, scale);
  }

  private addScenery(): void {
    const { world, sprites } = this.simulation;
    this.scenery.length = world.scene.scenery.length;
    world.scene.scenery.forEach(({ layer, parallax, pictures }, index) => {
      const list = this.scenery[index]?.list ?? new RecordList();
      const { sight } = (this.scenery[index] = { list, sight: withMapParallax(this.sights[layer], parallax) });
      list.clear();
      for (const { sprite, x, y, width, height, angle, flipX, flipY, tint, alpha } of pictures) {
        if (!isInSight(sight, x, y, width + height)) continue;
        const id = sprites.idOf(sprite);
        const [natural, frames] = [sprites.sizeOf(id), sprites.timelines[id]];
        const at = this.begin(list, sight, x, y, width, tint, alpha);
        list.records.setBits(at, SpriteField.angle, toAngleSteps(angle));
        list.records.setBits(at, SpriteField.stretch, toHalf((height * natural.width) / (width * natural.height)));
        list.records.setBits(at, SpriteField.frame, frames[world.ticks % frames.length]);
        list.records.setBits(at, SpriteField.flipX, Number(flipX));
        list.records.setBits(at, SpriteField.flipY, Number(flipY));
      }
    });
  }

  private addRisingTexts({ look, values, texts }: RisingTexts): void {
    const { world, worldRan } = this.simulation;
    const step = worldRan ? 1 / world.tickRate / look.life : 0;
    for (let index = 0, at = 0; index < texts.length; index++, at += RisingTextValue.length) {
      const left = 1 - (world.time - values[at + RisingTextValue.born]) / look.life;
      const scale = values[at + RisingTextValue.scale];
      const rise = look.rise * scale;
      this.movement = toHalf(-2 * rise * left * step) << 16;
      const y = values[at + RisingTextValue.y] - rise * (1 - left * left);
      const swelling = Math.min(0.6 + (0.4 * (1 - left)) / SWELLING, 1);
      this.write(
        look,
        values[at + RisingTextValue.x],
        y,
        texts[index],
        values[at + RisingTextValue.tint],
        left / (1 - FADING),
        scale * swelling,
      );
    }
  }

  private write(look: TextLook, x: number, y: number, text: string, tint: number, alpha: number, scale: number): void {
    const [sight, size] = [this.sights[look.layer], look.size * scale];
    if (!isInSight(sight, x, y, (text.length + 1) * size)) return;
    const align =
      ALIGNS[look.align] ?? lookUp('alignment', look.align, new Map<string, number>(Object.entries(ALIGNS)));
    const { words, values } = this.texts;
    words.push(text);
    values.push(
      look.layer,
      x - sight.x,
      y - sight.y,
      size,
      align,
      tint < 0 ? look.tint : tint,
      alpha,
      look.outline,
      look.outlineTint,
      this.movement,
    );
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
    const layer = lookUp('layer', name, this.layers);
    if (!isInSight(this.sights[layer], x, y, length / 2 + thickness)) return;
    const list = this.shapes[layer];
    const at = this.begin(list, this.sights[layer], x, y, length, tint, alpha);
    list.records.setBits(at, SpriteField.angle, toAngleSteps(angle));
    list.records.setBits(at, ShapeField.type, type);
    list.records.setFloat(at, ShapeField.thickness, thickness);
    list.records.setFloat(at, ShapeField.fill, Math.min(Math.max(fill, 0), 1));
  }

  private begin(
    list: RecordList,
    sight: Sight,
    x: number,
    y: number,
    size: number,
    tint: number,
    alpha: number,
  ): number {
    const at = list.add();
    const { records } = list;
    records.setFloat(at, SpriteField.x, x - sight.x);
    records.setFloat(at, SpriteField.y, y - sight.y);
    records.setBits(at, SpriteField.movement, this.movement);
    records.setFloat(at, SpriteField.width, size);
    records.setBits(at, SpriteField.tint, tint);
    records.setBits(at, SpriteField.alpha, Math.round(Math.min(Math.max(alpha, 0), 1) * maskOf(SpriteField.alpha)));
    return at;
  }
}
