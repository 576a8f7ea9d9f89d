import { InputError, orInputError } from '../../engine/config/input-error.ts';
import { FLIPS } from '../../engine/layouts/cells.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { Point } from '../scene/geometry.ts';
import { figureOfSprite } from '../scene/sprite-figure.ts';
import { dabs, flood, rectangle, stepsBetween, type Area, type Cell } from '../scene/tile-areas.ts';
import { paint, tryPainting, type TileInk } from '../scene/tile-edits.ts';
import { tilesOf } from '../scene/tile-sheet.ts';
import { INK, type Pen } from './pen.ts';
import type { Pictures } from './pictures.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag } from './viewport.ts';

/** A gesture that changes more cells than this shows only the first of them. */
const MOST_SHOWN = 5000;

/** The mouse on a scene's tiles. A stroke is drawn over the picture until its release. */
export class TileTool {
  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly settings: ToolSettings,
  ) {}

  press(point: Point): Drag {
    const { work, ink, size } = this;
    const { tileMode } = this.settings;
    const path = [this.placeAt(point)];
    if (tileMode === 'fill') return { end: () => paint(work, ink, flood(path[0])) };
    const isBox = tileMode === 'rectangle';
    const area = () => (isBox ? rectangle(path[0], path.at(-1)!) : dabs(path, size));
    return {
      move: (to) => {
        if (isBox) path[1] = this.placeAt(to);
        else for (const step of stepsBetween(path.at(-1)!, this.placeAt(to))) path.push(step);
      },
      draw: (pen) => {
        this.preview(pen, area());
        this.outline(pen, isBox ? path[0] : path.at(-1)!, path.at(-1)!);
      },
      end: () => paint(work, ink, area()),
    };
  }

  /** Shows what a click would do. */
  draw(pen: Pen, pointer: Point): void {
    const place = this.placeAt(pointer);
    this.preview(pen, dabs([place], this.size));
    this.outline(pen, place, place);
  }

  private get ink(): TileInk {
    const { tileFlips: flips, erases, symmetry } = this.settings;
    return { ...this.settings.paintIn(this.work.game.vocabulary), flips, erases, symmetry };
  }

  private get size(): number {
    return this.settings.tileMode === 'brush' ? this.settings.tileBrush : 1;
  }

  /** In cells, how far the places that are painted lie from the cells themselves. */
  private get offset(): number {
    const { edges = {} } = this.work.game.vocabulary.terrains.get(this.ink.terrain!) ?? {};
    return Object.keys(edges).length > 0 ? -0.5 : 0;
  }

  /** The top left place of the brush. */
  private placeAt({ x, y }: Point): Cell {
    const cell = tilesOf(this.work).size;
    const [column, row] = [x, y].map((at) => Math.floor(at / cell - this.offset - (this.size - 1) / 2));
    return { column, row };
  }

  private outline(pen: Pen, a: Cell, b: Cell): void {
    const { size, offset } = this;
    const cell = tilesOf(this.work).size;
    const [left, top] = [Math.min(a.column, b.column), Math.min(a.row, b.row)].map((at) => (at + offset) * cell);
    const [right, bottom] = [Math.max(a.column, b.column), Math.max(a.row, b.row)].map(
      (at) => (at + offset + size) * cell,
    );
    const trace = () =>
      size > 3
        ? pen.circle((left + right) / 2, (top + bottom) / 2, (size * cell) / 2)
        : pen.box({ left, top, right, bottom });
    pen.stroke(this.settings.erases ? INK.bad : INK.selection, trace, { width: 2 });
  }

  private preview({ context }: Pen, area: Area): void {
    const { work, pictures, ink } = this;
    const sheet = orInputError(() => tryPainting(work, ink, area));
    if (sheet instanceof InputError) return;
    const { size } = tilesOf(work);
    let shown = 0;
    context.fillStyle = `${INK.bad}66`;
    for (const { column, row, piece } of sheet.changes()) {
      if (shown++ === MOST_SHOWN) return;
      context.save();
      context.translate((column + 0.5) * size, (row + 0.5) * size);
      if (!piece || ink.erases) context.fillRect(-size / 2, -size / 2, size, size);
      if (piece) {
        const { sprite } = work.game.vocabulary.tiles.get(piece.tile)!;
        context.scale(piece.flips & FLIPS.x ? -1 : 1, piece.flips & FLIPS.y ? -1 : 1);
        if (piece.flips & FLIPS.d) context.transform(0, 1, 1, 0, 0, 0);
        const figure = figureOfSprite(work.run.files.manifest, sprite);
        pictures.draw(context, { ...figure, width: size, height: size, pivotX: 0.5, pivotY: 0.5 });
      }
      context.restore();
    }
  }
}
