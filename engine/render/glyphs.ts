// Lays texts out by grapheme, and paints each glyph into an atlas of its own when it is first needed.
import { cellSide, GUTTER } from '../assets/atlas-cells.ts';
import { Atlas } from './atlas.ts';
import type { Font } from './font.ts';
import { wrapped } from './line-breaks.ts';

const [PAGE, MOST_GLYPHS] = [1024, 16_384];
/** A glyph's size, and how far its baseline lies below the middle of its line, as shares of the line's height. */
const [EM, BASELINE] = [0.8, 0.25];
/** So many layouts are kept, so that a counter which never repeats does not fill the memory. */
const MOST_LAYOUTS = 8192;
const SYSTEM_FONT = 'ui-monospace, Menlo, Consolas, monospace';

const EMOJI = /\p{Emoji_Presentation}|\p{Emoji}\uFE0F/u;
/** Letters that join, or run from the right. The browser shapes and orders a line that has any, which is then one glyph. */
const JOINED = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

/** Between one of the first two and the last, a line runs from the left or from the right. */
const [LEFT_ISOLATE, RIGHT_ISOLATE, POP_ISOLATE] = ['\u2066', '\u2067', '\u2069'];

/** Lengths are shares of a line's height. `x` and `y` are its centre, from where the pen stands on the middle of the line. */
export interface Glyph {
  frame: number;
  x: number;
  y: number;
  width: number;
}

/** Where a grapheme stands: from the start of its line, which is `lineWidth` wide, and below the middle of the text. */
export interface Placed {
  text: string;
  x: number;
  y: number;
  lineWidth: number;
  hasOwnColors: boolean;
}

export class Glyphs {
  readonly atlas: Atlas;
  /** A glyph found no room. */
  isFull = false;
  private readonly context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  private readonly segmenter = new Intl.Segmenter();
  private readonly layouts = new Map<string, Placed[]>();
  private readonly advances = new Map<string, number>();
  /** By height and outline, and then by text. */
  private readonly painted = new Map<number, Map<string, Glyph | undefined>>();
  private arena = { page: 0, x: 0, y: 0, height: 0, frames: 1 };

  constructor(
    private readonly font: Font,
    readonly pages = 1,
  ) {
    this.atlas = new Atlas(PAGE, pages, Math.min(pages * 2048, MOST_GLYPHS));
  }

  clear(): void {
    this.painted.clear();
    [this.arena, this.isFull] = [{ page: 0, x: 0, y: 0, height: 0, frames: 1 }, false];
  }

  /** `wrap` is the greatest width of a line, or 0. */
  layOut(text: string, wrap: number): Placed[] {
    const key = wrap > 0 ? `${wrap}\0${text}` : text;
    let placed = this.layouts.get(key);
    if (placed) return placed;
    if (this.layouts.size === MOST_LAYOUTS) this.layouts.clear();
    const lines = text
      .normalize()
      .split(/\r\n|\r|\n/)
      .flatMap((paragraph) => {
        // Every line of a paragraph runs the way of its first letter.
        const isolate = JOINED.test(/\p{L}/u.exec(paragraph)?.[0] ?? '') ? RIGHT_ISOLATE : LEFT_ISOLATE;
        const own = wrap > 0 ? wrapped(paragraph, wrap, (part) => this.widthOf(part)) : [paragraph];
        return own.map((line) =>
          isolate === RIGHT_ISOLATE || JOINED.test(line) ? isolate + line + POP_ISOLATE : line,
        );
      });
    placed = lines.flatMap((line, index) => this.layOutLine(line, index - (lines.length - 1) / 2));
    this.layouts.set(key, placed);
    return placed;
  }

  /** White, in a line of `height` pixels. With an `outline` of so many pixels, it is that alone. */
  glyphOf(text: string, height: number, outline: number): Glyph | undefined {
    const sort = height * 256 + outline;
    const known = this.painted.get(sort) ?? this.painted.set(sort, new Map()).get(sort)!;
    if (!known.has(text)) known.set(text, this.paint(text, height, outline));
    return known.get(text);
  }

  private layOutLine(line: string, y: number): Placed[] {
    const isJoined = line.endsWith(POP_ISOLATE);
    const parts = isJoined ? [line] : this.graphemesOf(line);
    let pen = 0;
    const placed = parts.map((text, index) => {
      const x = pen;
      pen += this.advanceOf(text, parts[index + 1] ?? '');
      return { text, x, y, hasOwnColors: !isJoined && EMOJI.test(text) };
    });
    return placed.filter(({ text }) => text.trim() !== '').map((own) => ({ ...own, lineWidth: pen }));
  }

  private graphemesOf(line: string): string[] {
    return /^[ -~]*$/.test(line) ? [...line] : Array.from(this.segmenter.segment(line), ({ segment }) => segment);
  }

  /** With the kerning of the pair. */
  private advanceOf(text: string, next: string): number {
    const { advances, context } = this;
    const key = `${text}\n${next}`;
    if (advances.size === MOST_LAYOUTS) advances.clear();
    if (!advances.has(key)) {
      this.useFont(100);
      advances.set(key, (context.measureText(text + next).width - context.measureText(next).width) / 100);
    }
    return advances.get(key)!;
  }

  private widthOf(text: string): number {
    this.useFont(100);
    return this.context.measureText(text).width / 100;
  }

  private useFont(height: number): void {
    this.context.font = `${this.font.weight} ${height * EM}px ${this.font.family ?? SYSTEM_FONT}`;
  }

  private paint(text: string, height: number, outline: number): Glyph | undefined {
    const { context } = this;
    this.useFont(height);
    const box = context.measureText(text);
    const [left, top, right, bottom] = [
      box.actualBoundingBoxLeft,
      box.actualBoundingBoxAscent,
      box.actualBoundingBoxRight,
      box.actualBoundingBoxDescent,
    ].map((reach) => Math.ceil(reach) + outline + 1);
    // A long line of joined letters is painted smaller, to fit a page.
    const scale = Math.min(1, (PAGE - 3 * GUTTER) / Math.max(left + right, top + bottom));
    const [across, down] = [left + right, top + bottom].map((side) => Math.max(Math.ceil(side * scale), 1));
    const place = this.findRoom(across, down);
    if (!place) return undefined;
    Object.assign(context.canvas, { width: across, height: down });
    this.useFont(height);
    context.scale(scale, scale);
    Object.assign(context, { lineWidth: outline * 2, lineJoin: 'round', strokeStyle: '#fff', fillStyle: '#fff' });
    context[outline > 0 ? 'strokeText' : 'fillText'](text, left, top);
    const frame = this.arena.frames++;
    this.atlas.set(frame, place, context.getImageData(0, 0, across, down).data, {
      width: across,
      height: down,
      resolution: 1,
    });
    const unit = scale * height;
    return {
      frame,
      x: across / 2 / unit - left / height,
      y: BASELINE + down / 2 / unit - top / height,
      width: across / unit,
    };
  }

  private findRoom(width: number, height: number) {
    const { arena } = this;
    const [across, down] = [cellSide(width), cellSide(height)];
    if (arena.x + across > PAGE) Object.assign(arena, { x: 0, y: arena.y + arena.height, height: 0 });
    if (arena.y + down > PAGE) Object.assign(arena, { page: arena.page + 1, x: 0, y: 0, height: 0 });
    this.isFull ||= arena.page >= this.pages || arena.frames === MOST_GLYPHS;
    if (this.isFull) return undefined;
    const place = { page: arena.page, x: arena.x + GUTTER, y: arena.y + GUTTER, width, height };
    Object.assign(arena, { x: arena.x + across, height: Math.max(arena.height, down) });
    return place;
  }
}
