import { cellAtPoint } from '../../engine/formats/tiling.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { centreOf, type Point } from '../scene/geometry.ts';
import {
  boxes,
  cellsBetween,
  dabs,
  flood,
  rectangle,
  spread,
  staggeredSteps,
  stepsBetween,
  type Area,
  type Cell,
  type CellBox,
} from '../scene/tile-areas.ts';
import { paint, tryPainting, type TileInk } from '../scene/tile-edits.ts';
import { cellsOf, tilesOf } from '../scene/tile-sheet.ts';
import { INK, type Pen } from './pen.ts';
import type { Pictures } from './pictures.ts';
import { drawTiles, boxOfCells, traceCells } from './tile-overlay.ts';
import { TileSelector } from './tile-selector.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag, Tool } from '../extensions.ts';
import type { Viewport } from './viewport.ts';

/** The mouse on a scene's tiles. A stroke is drawn over the picture until its release. */
export class TileTool implements Tool {
  readonly selector: TileSelector;

  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly viewport: Viewport,
    private readonly settings: ToolSettings,
  ) {
    this.selector = new TileSelector(work, pictures, settings);
  }

  press(point: Point, event: PointerEvent): Drag {
    const { work, size } = this;
    const { tileMode } = this.settings;
    if (tileMode === 'pick' || event.altKey) return this.selector.startPicking(point);
    if (tileMode === 'select') return this.selector.press(point);
    const [path, cells] = [[this.placeAt(point)], cellsOf(work)];
    const stepsTo = (to: Cell) =>
      cells.tiling ? staggeredSteps(cells, path.at(-1)!, to) : stepsBetween(path.at(-1)!, to);
    const ink = this.inkFrom(path[0]);
    if (tileMode === 'fill') return { end: () => paint(work, ink, flood(path[0], cells)) };
    const isBox = tileMode === 'rectangle';
    const area = () => (isBox ? rectangle(path[0], path.at(-1)!) : this.brushAlong(path));
    return {
      move: (to) => {
        if (isBox) path[1] = this.placeAt(to);
        else for (const step of stepsTo(this.placeAt(to))) path.push(step);
      },
      draw: (pen) => {
        drawTiles(pen, work, this.pictures, () => tryPainting(work, ink, area()), ink.erases);
        if (isBox) this.outline(pen, cellsBetween(path[0], path.at(-1)!));
        else if (!ink.stamp) this.outline(pen, { ...path.at(-1)!, ...size });
      },
      end: () => paint(work, ink, area()),
    };
  }

  /** Shows what a click would do. */
  draw(pen: Pen, pointer?: Point): void {
    const { work, selector } = this;
    const { tileMode } = this.settings;
    if (this.viewport.isDragging) return;
    if (tileMode === 'select' || tileMode === 'pick') return selector.draw(pen, pointer);
    if (!pointer) return;
    const place = this.placeAt(pointer);
    const ink = this.inkFrom(place);
    const area = tileMode === 'brush' ? this.brushAlong([place]) : dabs([place]);
    drawTiles(pen, work, this.pictures, () => tryPainting(work, ink, area), ink.erases);
    this.outline(pen, { ...place, ...this.size });
  }

  private get paint() {
    const { stamp, ...chosen } = this.settings.paintIn(this.work.game.vocabulary);
    return { ...chosen, stamp: this.settings.erases ? undefined : stamp };
  }

  private inkFrom(origin: Cell): TileInk {
    const { tileFlips: flips, erases, symmetry } = this.settings;
    const { stamp, ...chosen } = this.paint;
    return { ...chosen, stamp: stamp && { ...stamp, origin }, flips, erases, symmetry };
  }

  /** The cells that the brush covers. On a staggered map a plain brush counts as one cell, and `brushAlong` widens it. */
  private get size(): Omit<CellBox, keyof Cell> {
    const { tileMode, tileBrush } = this.settings;
    const side = tilesOf(this.work).layout ? 1 : tileBrush;
    const { columns = side, rows = side, stagger } = this.paint.stamp ?? {};
    return tileMode === 'brush' ? { columns, rows, stagger } : { columns: 1, rows: 1 };
  }

  /** A stamp is put down whole, side by side with the first, so that a stroke does not smear it. */
  private brushAlong(path: readonly Cell[]): Area {
    const { columns, rows, stagger } = this.size;
    const cells = cellsOf(this.work);
    if (!this.paint.stamp)
      return dabs(cells.tiling ? spread(cells, path, this.settings.tileBrush >> 1) : path, columns);
    const snap = (at: number, first: number, period: number) => first + Math.round((at - first) / period) * period;
    const snapped = path.map(({ column, row }) => [
      snap(column, path[0].column, columns),
      snap(row, path[0].row, rows),
    ]);
    return boxes(
      new Map(snapped.map(([column, row]) => [`${column} ${row}`, { column, row, columns, rows, stagger }])).values(),
    );
  }

  /** In cells, how far the places that are painted lie from the cells themselves. */
  private get offset(): number {
    const { edges = {} } = this.work.game.vocabulary.terrains.get(this.paint.terrain!) ?? {};
    return Object.keys(edges).length > 0 ? -0.5 : 0;
  }

  /** The top left place of the brush. */
  private placeAt({ x, y }: Point): Cell {
    const { size, offset } = this;
    const cells = cellsOf(this.work);
    if (cells.tiling) return cellAtPoint(cells, { x, y });
    const cell = cells.cellWidth;
    return {
      column: Math.floor(x / cell - offset - (size.columns - 1) / 2),
      row: Math.floor(y / cell - offset - (size.rows - 1) / 2),
    };
  }

  private outline(pen: Pen, cells: CellBox): void {
    const { size, offset } = this;
    const box = boxOfCells(this.work, { ...cells, column: cells.column + offset, row: cells.row + offset });
    const { x, y } = centreOf(box);
    const isRound = size.columns > 3 && !this.paint.stamp;
    const trace = () => {
      if (tilesOf(this.work).layout) traceCells(pen, this.work, cells);
      else if (isRound) pen.circle(x, y, box.right - x);
      else pen.box(box);
    };
    pen.stroke(this.settings.erases ? INK.bad : INK.selection, trace, { width: 2 });
  }
}
