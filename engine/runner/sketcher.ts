import { lookUp } from '../config/input-error.ts';
import type { TextLook } from '../formats/resolved-look.ts';
import { SpriteField } from '../layouts/record-layout.ts';
import { toAngleSteps, toHalf } from '../layouts/records.ts';
import { ALIGNS } from '../layouts/texts.ts';
import { isInSight, MarkWriter, RecordList } from '../protocol/mark-writer.ts';
import { withMapParallax, type Sight } from '../protocol/view.ts';
import { RisingTextValue, type RisingTexts } from '../sim/effects/rising-texts.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { Sketch } from '../sim/effects/sketch.ts';

const PLAIN = {};
/** The share of its life in which a rising text swells in, and from which it fades. */
const [SWELLING, FADING] = [0.12, 0.6];

/** Turns what a game draws, its scenery and its rising texts into records. */
export class Sketcher extends MarkWriter implements Sketch {
  team?: number;
  /** For each layer, the shadows and rings under its sprites. */
  readonly ovals: RecordList[];
  /** For each of the scene's, with the centre of what it shows. */
  readonly scenery: { list: RecordList; sight: Sight }[] = [];
  /** Each text, and its `TextValue`s. */
  texts = { words: [] as string[], values: [] as number[] };

  constructor(private readonly simulation: Simulation) {
    const { look, sprites } = simulation;
    const layers = new Map(look.layers.map(({ name }, index) => [name, index]));
    super({
      layers: layers.size,
      tallest: sprites.tallest,
      layerOf: (name) => lookUp('layer', name, layers),
      frameOf: (name) => sprites.stillOf(name),
      sizeOf: (frame) => sprites.sizeOf(frame),
    });
    this.ovals = this.shapes.map(() => new RecordList());
  }

  /** `sights` has what each layer shows. */
  collect(sights: Sight[], pixel: number, team: number | undefined, callsGame: boolean): void {
    this.clear(sights, pixel);
    this.team = team;
    for (const list of this.ovals) list.clear();
    this.texts = { words: [], values: [] };
    this.addScenery();
    if (callsGame) this.simulation.draw(this);
    for (const risingTexts of this.simulation.effects.risingTexts.values()) this.addRisingTexts(risingTexts);
  }

  moveWith({ vx, vy } = { vx: 0, vy: 0 }): void {
    const dt = this.simulation.worldRan ? 1 / this.simulation.game.tickRate : 0;
    this.movement = toHalf(vx * dt) | (toHalf(vy * dt) << 16);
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

  /** Whether a point of a layer is hidden from this view. */
  isHidden(layer: number, x: number, y: number): boolean {
    const cover = this.simulation.world.cover!;
    return this.team !== undefined && layer <= cover.layer && !cover.sees(this.team, x, y);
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
    // A text tells of what happens there, so it is hidden on any layer that moves with the world.
    const asLayer = this.simulation.look.layers[look.layer].parallax === 1 ? 0 : look.layer;
    for (let index = 0, at = 0; index < texts.length; index++, at += RisingTextValue.length) {
      if (this.isHidden(asLayer, values[at + RisingTextValue.x], values[at + RisingTextValue.y])) continue;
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
}
