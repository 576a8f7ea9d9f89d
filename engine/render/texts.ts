import { fitBuffer, MAX_RECORDS } from '../layouts/record-buffer.ts';
import { HALF_ONE, SpriteField } from '../layouts/record-layout.ts';
import { maskOf, Records } from '../layouts/records.ts';
import { TextValue } from '../layouts/texts.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { Font } from './font.ts';
import { Glyphs } from './glyphs.ts';
import type { LayerShot, Meshes } from './meshes.ts';
import { RecordTexture } from './record-texture.ts';
import { spriteShader } from './sprite-shader.ts';

/** Each takes 4 MB. */
const MOST_PAGES = 16;
/** Glyphs are painted in lines of one of these heights: the larger for a text of over `LARGE` world pixels. */
const [SMALL_LINE, LARGE_LINE, LARGE] = [48, 128, 36];

/** A snapshot's texts on the GPU: one draw call for each layer that has any. */
export class Texts {
  private glyphs: Glyphs;
  private readonly records = new RecordTexture(false);
  private buffer = new ArrayBuffer(0);
  private count = 0;
  private runs: { first: number; count: number }[] = [];

  constructor(
    private readonly meshes: Meshes,
    private readonly font: Font,
  ) {
    this.glyphs = new Glyphs(font);
  }

  /** A full atlas is emptied. If this snapshot's glyphs alone fill it, it doubles. */
  update({ texts, marks }: Snapshot): void {
    if (texts.words.length === 0 && this.count === 0 && this.runs.length > 0) return;
    const write = () => {
      const wrapOf = (index: number) => texts.values[index * TextValue.length + TextValue.wrap];
      const most = texts.words.reduce(
        (sum, text, index) => sum + this.glyphs.layOut(text, wrapOf(index)).length * 2,
        0,
      );
      const out = new Records((this.buffer = fitBuffer(this.buffer, Math.min(most, MAX_RECORDS))));
      this.count = 0;
      this.runs = marks.map((_, layer) => this.writeLayer(out, texts, layer));
      return out;
    };
    let out = write();
    if (this.glyphs.isFull) out = (this.glyphs.clear(), write());
    while (this.glyphs.isFull && this.glyphs.pages < MOST_PAGES) {
      this.meshes.drop('texts');
      this.glyphs.atlas.dispose();
      this.glyphs = new Glyphs(this.font, this.glyphs.pages * 2);
      out = write();
    }
    this.meshes.gpu.initTexture(this.records.update(out.words, this.count));
  }

  show({ marks }: Snapshot, view: LayerShot): void {
    const run = this.runs[view.layer];
    if (!run?.count) return;
    this.meshes
      .of('texts', view.layer, view, (uniforms, isLight) =>
        spriteShader(uniforms, this.records, { atlas: this.glyphs.atlas, isLight }),
      )
      .show({ ...marks[view.layer], ...run }, run.count, view.look.blend, view);
  }

  dispose(): void {
    this.records.dispose();
    this.glyphs.atlas.dispose();
  }

  /** Each text's outlines come first, so that none covers a neighbouring letter. */
  private writeLayer(out: Records, { words, values }: Snapshot['texts'], layer: number) {
    const first = this.count;
    for (let index = 0, at = 0; index < words.length; index++, at += TextValue.length) {
      if (values[at + TextValue.layer] !== layer) continue;
      const size = values[at + TextValue.size];
      const height = size > LARGE ? LARGE_LINE : SMALL_LINE;
      const outline = Math.min(Math.ceil(values[at + TextValue.outline] * height - 0.5), height / 2);
      const alpha = Math.round(Math.min(Math.max(values[at + TextValue.alpha], 0), 1) * maskOf(SpriteField.alpha));
      const placed = this.glyphs.layOut(words[index], values[at + TextValue.wrap]);
      for (let pass = outline > 0 ? 0 : 1; pass < 2; pass++)
        for (const { text, x, y, lineWidth, hasOwnColors } of placed) {
          const glyph =
            hasOwnColors && pass === 0 ? undefined : this.glyphs.glyphOf(text, height, pass === 0 ? outline : 0);
          if (!glyph || this.count === MAX_RECORDS) continue;
          const record = this.count++;
          out.setFloat(
            record,
            SpriteField.x,
            values[at + TextValue.x] + (x + glyph.x - lineWidth * values[at + TextValue.align]) * size,
          );
          out.setFloat(record, SpriteField.y, values[at + TextValue.y] + (y + glyph.y) * size);
          out.setFloat(record, SpriteField.width, glyph.width * size);
          out.setBits(record, SpriteField.movement, values[at + TextValue.movement]);
          out.setBits(
            record,
            SpriteField.tint,
            hasOwnColors ? 0xffffff : values[at + (pass === 0 ? TextValue.outlineTint : TextValue.tint)],
          );
          out.setBits(record, SpriteField.alpha, alpha);
          out.setBits(record, SpriteField.stretch, HALF_ONE);
          out.setBits(record, SpriteField.frame, glyph.frame);
        }
    }
    return { first, count: this.count - first };
  }
}
