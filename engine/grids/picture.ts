// What the page gets of a grid: its colours, and the chunks in sight that it does not have yet.
import { TOP_LEVEL } from '../formats/cells.ts';
import { i32, u16, type CellPicture, type Rectangle, type World } from '../sim/index.ts';
import type { Changes } from './changes.ts';
import type { GridColor, GridLook } from './definition.ts';
import { CHUNK, MOST_CHUNKS } from './layout.ts';
import type { Sheet } from './sheet.ts';

export class Picture {
  /** The revision of each chunk that the page has, and what the picture on its way adds to that. */
  private sent: number[] = [];
  private pending: [chunk: number, revision: number][] = [];
  /** The values of the levels that were sent. */
  private scale = '';

  constructor(
    private readonly sheet: Sheet,
    private readonly changes: Changes,
    private readonly world: World,
  ) {}

  take(look: GridLook, sightsOf: (layer: string) => Rectangle[]): CellPicture {
    const { sheet, world } = this;
    const {
      layer = world.layerNames[0],
      palette,
      ramp,
      from = 0,
      to = 1,
      smooth = !palette,
      alpha = 1,
      tints = false,
    } = look;
    const opacity = world.resolve(alpha);
    const origin = palette ? 0 : world.resolve(from);
    const step = palette ? 1 : (world.resolve(to) - origin) / TOP_LEVEL || Number.EPSILON;
    if (this.scale !== `${origin} ${step}`) [this.scale, this.sent] = [`${origin} ${step}`, []];
    const stretches = this.stretchesIn(opacity > 0 ? sightsOf(layer) : []);
    const colors = (palette ?? ramp!).flatMap((color) => this.partsOf(color, opacity));
    const levels = this.levelsOf(stretches, origin, step);
    const shown = {
      layer,
      tints,
      colors,
      isPalette: Boolean(palette),
      origin,
      step,
      smooth: Boolean(world.resolve(smooth)),
    };
    return { ...sheet.layout, ...shown, wraps: sheet.wraps, stretches: stretches.flat(), levels };
  }

  delivered(): void {
    for (const [chunk, revision] of this.pending.splice(0)) this.sent[chunk] = revision;
  }

  resend(): void {
    [this.sent, this.pending] = [[], []];
  }

  private partsOf(color: GridColor, opacity: number): number[] {
    const [tint, alpha] = Array.isArray(color) ? color : color === null ? [0, 0] : [color, 1];
    const bits = this.world.resolve(tint);
    return [
      (bits >> 16) / 0xff,
      ((bits >> 8) & 0xff) / 0xff,
      (bits & 0xff) / 0xff,
      this.world.resolve(alpha) * opacity,
    ];
  }

  private stretchesIn(sights: Rectangle[]): [column: number, row: number, chunks: number][] {
    const { sheet, sent } = this;
    const { cellWidth, cellHeight } = sheet.layout;
    const { across, bands, revisions } = sheet;
    const stretches: [number, number, number][] = [];
    this.pending = [];
    if (sights.length > 0) this.changes.refresh();
    // Smoothing reads one cell further, which at the edge of a grid that wraps is on the other side.
    const isSeen = (line: number, lines: number, cell: number, from: number, to: number) =>
      ((line + 1) * CHUNK * cell + cell >= from && line * CHUNK * cell - cell <= to) ||
      (sheet.wraps && (line === 0 || line === lines - 1));
    for (let row = 0; row < bands; row++) {
      const near = sights.filter(({ top, bottom }) => isSeen(row, bands, cellHeight, top, bottom));
      for (let column = 0; column < across && near.length > 0; column++) {
        const chunk = row * across + column;
        if (
          sent[chunk] === revisions[chunk] ||
          !near.some(({ left, right }) => isSeen(column, across, cellWidth, left, right))
        )
          continue;
        this.pending.push([chunk, revisions[chunk]]);
        const last = stretches.at(-1);
        if (last?.[1] === row && last[0] + last[2] === column) last[2]++;
        else stretches.push([column, row, 1]);
      }
    }
    return stretches;
  }

  private levelsOf(stretches: [number, number, number][], origin: number, step: number): Uint16Array<ArrayBuffer> {
    const { sheet } = this;
    const { memory, scratch, across } = sheet;
    const list = memory.view(i32, scratch.address, stretches.length * 3);
    const start = scratch.address + MOST_CHUNKS * 12;
    let length = 0;
    stretches.forEach(([column, row, chunks], at) => {
      list.set([row * across + column, chunks, start + length * 2], at * 3);
      length += chunks * CHUNK * CHUNK;
    });
    sheet.run('writeLevels', stretches.length, 1, scratch.address, origin, step);
    return memory.view(u16, start, length).slice();
  }
}
