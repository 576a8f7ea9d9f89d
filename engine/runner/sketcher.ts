import { GLYPH } from '../assets/manifest.ts';
import { lookUp } from '../config/input-error.ts';
import type { TextLook } from '../formats/resolved-look.ts';
import { HALF_ONE, RECORD_BYTES, RECORD_WORDS, ShapeField, ShapeType, SpriteField } from '../layouts/record-layout.ts';
import { maskOf, Records, toAngleSteps } from '../layouts/records.ts';
import type { Sight } from '../protocol/view.ts';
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
    this.addDecorations();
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
    { tint = 0xffffff, alpha = 1 }: Ink = PLAIN,
  ): void {
    const { sprites } = this.simulation;
    const index = lookUp('layer', layer, this.layers);
    if (this.isInSight(index, x, y, size * sprites.tallest))
      this.mark(index, sprites.stillOf(sprite), x, y, size, tint, alpha);
  }

  text(
    style: string,
    x: number,
    y: number,
    text: string | number,
    { tint = -1, alpha = 1, scale = 1 }: Ink & { scale?: number } = PLAIN,
  ): void {
    this.write(lookUp('text', style, this.simulation.effects.risingTexts).look, x, y, String(text), tint, alpha, scale);
  }

  private addDecorations(): void {
    const { world, sprites } = this.simulation;
    for (const { layer, sprite, x, y, width, height, angle, flipX, flipY, tint, alpha } of world.scene.decorations) {
      if (!this.isInSight(layer, x, y, width + height)) continue;
      const id = sprites.idOf(sprite);
      const [natural, frames] = [sprites.sizeOf(id), sprites.timelines[id]];
      const list = this.marks[layer];
      const at = this.begin(list, layer, x, y, width, tint, alpha);
      list.records.setBits(at, SpriteField.angle, toAngleSteps(angle));
      list.records.setBits(at, SpriteField.stretch, toHalf((height * natural.width) / (width * natural.height)));
      list.records.setBits(at, SpriteField.frame, frames[world.ticks % frames.length]);
      list.records.setBits(at, SpriteField.flipX, Number(flipX));
      list.records.setBits(at, SpriteField.flipY, Number(flipY));
    }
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

  /** A character that the font lacks is a question mark. */
  private write(look: TextLook, x: number, y: number, text: string, tint: number, alpha: number, scale: number): void {
    const { glyphs } = this.simulation.sprites;
    const unit = (look.size * scale) / GLYPH.height;
    if (!this.isInSight(look.layer, x, y, (text.length + 1) * GLYPH.advance * unit)) return;
    const characters = [...text];
    characters.forEach((character, index) => {
      const across = x + (index - (characters.length - 1) / 2) * GLYPH.advance * unit;
      if (character !== ' ')
        this.mark(
          look.layer,
          glyphs.get(character) ?? glyphs.get('?')!,
          across,
          y,
          GLYPH.width * unit,
          tint < 0 ? look.tint : tint,
          alpha,
        );
    });
  }

  private isInSight(layer: number, x: number, y: number, reach: number): boolean {
    const sight = this.sights[layer];
    return Math.abs(x - sight.x) <= sight.width / 2 + reach && Math.abs(y - sight.y) <= sight.height / 2 + reach;
  }

  private mark(layer: number, frame: number, x: number, y: number, size: number, tint: number, alpha: number): void {
    const list = this.marks[layer];
    const at = this.begin(list, layer, x, y, size, tint, alpha);
    list.records.setBits(at, SpriteField.stretch, HALF_ONE);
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
    const layer = lookUp('layer', name, this.layers);
    if (!this.isInSight(layer, x, y, length / 2 + thickness)) return;
    const list = this.shapes[layer];
    const at = this.begin(list, layer, x, y, length, tint, alpha);
    list.records.setBits(at, SpriteField.angle, toAngleSteps(angle));
    list.records.setBits(at, ShapeField.type, type);
    list.records.setFloat(at, ShapeField.thickness, thickness);
    list.records.setFloat(at, ShapeField.fill, Math.min(Math.max(fill, 0), 1));
  }

  private begin(
    list: RecordList,
    layer: number,
    x: number,
    y: number,
    size: number,
    tint: number,
    alpha: number,
  ): number {
    const at = list.add();
    const { records } = list;
    records.setFloat(at, SpriteField.x, x - this.sights[layer].x);
    records.setFloat(at, SpriteField.y, y - this.sights[layer].y);
    records.setBits(at, SpriteField.movement, this.movement);
    records.setFloat(at, SpriteField.width, size);
    records.setBits(at, SpriteField.tint, tint);
    records.setBits(at, SpriteField.alpha, Math.round(Math.min(Math.max(alpha, 0), 1) * maskOf(SpriteField.alpha)));
    return at;
  }
}
