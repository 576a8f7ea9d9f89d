import { lookUp } from '../config/input-error.ts';
import type { TextLook } from '../formats/resolved-look.ts';
import { SpriteField } from '../layouts/record-layout.ts';
import { toAngleSteps, toHalf } from '../layouts/records.ts';
import { ALIGNS } from '../layouts/texts.ts';
import { isInSight, MarkWriter, RecordList } from '../protocol/mark-writer.ts';
import { toGround } from '../layouts/projection.ts';
import { mapSightOf, placeOn, type LayerSight } from '../protocol/view.ts';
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
  readonly scenery: { list: RecordList; sight: LayerSight }[] = [];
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
  collect(sights: LayerSight[], pixel: number, team: number | undefined, callsGame: boolean): void {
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
    this.moved = { x: vx * dt, y: vy * dt };
  }

  text(
    style: string,
    x: number,
    y: number,
    text: string | number,
    { tint = -1, alpha = 1, scale = 1, align, wrap }: Parameters<Sketch['text']>[4] & object = PLAIN,
  ): void {
    const { look } = lookUp('text', style, this.simulation.effects.risingTexts);
    const own = align || wrap !== undefined ? { ...look, align: align ?? look.align, wrap: wrap ?? look.wrap } : look;
    this.write(own, x, y, String(text), tint, alpha, scale);
  }

  /** Whether a point of a layer is hidden from this view. */
  isHidden(layer: number, x: number, y: number): boolean {
    const cover = this.simulation.world.cover!;
    return this.team !== undefined && layer <= cover.layer && !cover.sees(this.team, x, y);
  }

  private addScenery(): void {
    const { world, sprites } = this.simulation;
    this.scenery.length = world.scene.scenery.length;
    world.scene.scenery.forEach((own, index) => {
      const list = this.scenery[index]?.list ?? new RecordList();
      const { sight } = (this.scenery[index] = { list, sight: mapSightOf(this.sights[own.layer], own) });
      list.clear();
      for (const { sprite, x, y, width, height, angle, flipX, flipY, tint, alpha } of own.pictures) {
        const place = placeOn(sight, { x, y });
        if (!isInSight(sight, place, width + height)) continue;
        const id = sprites.idOf(sprite);
        const [natural, frames] = [sprites.sizeOf(id), sprites.timelines[id]];
        const at = this.begin(list, sight, place, width, tint, alpha);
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
    const { whole = {}, isUpright } = this.sights[look.layer];
    const up = toGround(isUpright ? whole : {}, { x: 0, y: -1 });
    // A text tells of what happens there, so it is hidden on any layer that moves with the world.
    const asLayer = this.simulation.look.layers[look.layer].parallax === 1 ? 0 : look.layer;
    for (let index = 0, at = 0; index < texts.length; index++, at += RisingTextValue.length) {
      if (this.isHidden(asLayer, values[at + RisingTextValue.x], values[at + RisingTextValue.y])) continue;
      const left = 1 - (world.time - values[at + RisingTextValue.born]) / look.life;
      const scale = values[at + RisingTextValue.scale];
      const rise = look.rise * scale;
      const [risen, rising] = [rise * (1 - left * left), 2 * rise * left * step];
      this.moved = { x: up.x * rising, y: up.y * rising };
      const swelling = Math.min(0.6 + (0.4 * (1 - left)) / SWELLING, 1);
      this.write(
        look,
        values[at + RisingTextValue.x] + up.x * risen,
        values[at + RisingTextValue.y] + up.y * risen,
        texts[index],
        values[at + RisingTextValue.tint],
        left / (1 - FADING),
        scale * swelling,
      );
    }
  }

  private write(look: TextLook, x: number, y: number, text: string, tint: number, alpha: number, scale: number): void {
    const [sight, size] = [this.sights[look.layer], look.size * scale];
    const place = placeOn(sight, { x, y });
    if (!isInSight(sight, place, (text.length + 1) * size)) return;
    const align =
      ALIGNS[look.align] ?? lookUp('alignment', look.align, new Map<string, number>(Object.entries(ALIGNS)));
    const { words, values } = this.texts;
    words.push(text);
    values.push(
      look.layer,
      place.x - sight.x,
      place.y - sight.y,
      size,
      align,
      tint < 0 ? look.tint : tint,
      alpha,
      look.outline,
      look.outlineTint,
      look.wrap / look.size,
      this.movementOn(sight),
    );
  }
}
