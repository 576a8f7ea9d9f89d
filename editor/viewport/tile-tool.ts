import { FLIPS } from '../../engine/layouts/cells.ts';
import type { Point } from '../scene/geometry.ts';
import { fill, paintCells, paintRectangle, tilesOf, type Cell, type TileInk } from '../scene/tile-edits.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { figureOfSprite } from '../scene/sprite-figure.ts';
import type { Pictures } from './pictures.ts';
import { INK, type Pen } from './pen.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag } from './viewport.ts';

/** The mouse on a scene's tiles. A stroke is drawn over the picture until its release. */
export class TileTool {
  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly settings: ToolSettings,
    private readonly attempt: (action: () => unknown) => void,
  ) {}

  press(point: Point): Drag {
    const { work, ink, attempt } = this;
    const first = this.cellAt(point);
    if (this.settings.tileMode === 'fill') return { end: () => attempt(() => fill(work, ink, first)) };
    let last = first;
    if (this.settings.tileMode === 'rectangle')
      return {
        move: (to) => (last = this.cellAt(to)),
        draw: (pen) => this.outline(pen, first, last),
        end: () => attempt(() => paintRectangle(work, ink, first, last)),
      };
    const cells = [first];
    return {
      move: (to) => {
        const [from, goal] = [last, (last = this.cellAt(to))];
        const steps = Math.max(Math.abs(goal.column - from.column), Math.abs(goal.row - from.row));
        const between = (key: keyof Cell, step: number) =>
          Math.round(from[key] + ((goal[key] - from[key]) * step) / steps);
        for (let step = 1; step <= steps; step++)
          cells.push({ column: between('column', step), row: between('row', step) });
      },
      draw: (pen) => cells.forEach((cell) => this.drawTile(pen, cell)),
      end: () => attempt(() => paintCells(work, ink, cells)),
    };
  }

  draw(pen: Pen, pointer?: Point): void {
    if (!pointer) return;
    const cell = this.cellAt(pointer);
    this.drawTile(pen, cell);
    this.outline(pen, cell, cell);
  }

  private get ink(): TileInk {
    const { tile, tileLayer, tileFlips, erases } = this.settings;
    const { layers, tiles } = this.work.game.vocabulary;
    return {
      layer: tileLayer ?? layers[0],
      tile: erases ? undefined : (tile ?? [...tiles.keys()][0]),
      flips: tileFlips,
    };
  }

  private cellAt({ x, y }: Point): Cell {
    const { size } = tilesOf(this.work);
    return { column: Math.floor(x / size), row: Math.floor(y / size) };
  }

  private outline(pen: Pen, a: Cell, b: Cell): void {
    const { size } = tilesOf(this.work);
    const [left, top] = [Math.min(a.column, b.column) * size, Math.min(a.row, b.row) * size];
    const box = {
      left,
      top,
      right: (Math.max(a.column, b.column) + 1) * size,
      bottom: (Math.max(a.row, b.row) + 1) * size,
    };
    pen.stroke(this.settings.erases ? INK.bad : INK.selection, () => pen.box(box), { width: 2 });
  }

  private drawTile({ context }: Pen, { column, row }: Cell): void {
    const { run } = this.work;
    const { pictures } = this;
    const { size } = tilesOf(this.work);
    const { tile, flips } = this.ink;
    context.save();
    context.translate((column + 0.5) * size, (row + 0.5) * size);
    context.scale(flips & FLIPS.x ? -1 : 1, flips & FLIPS.y ? -1 : 1);
    if (flips & FLIPS.d) context.transform(0, 1, 1, 0, 0, 0);
    context.fillStyle = `${INK.bad}66`;
    if (tile === undefined) context.fillRect(-size / 2, -size / 2, size, size);
    else
      pictures.draw(context, {
        ...figureOfSprite(run.files.manifest, run.game.vocabulary.tiles.get(tile)!.sprite),
        width: size,
        height: size,
        pivotX: 0.5,
        pivotY: 0.5,
      });
    context.restore();
  }
}
