import { InputError } from '../../engine/config/input-error.ts';
import { cellAtPoint, centreOfCell } from '../../engine/formats/tiling.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { Point } from '../scene/geometry.ts';
import { type Cell, type CellBox, boundsOf, cellsBetween, cellWithin, staggerAt } from '../scene/tile-areas.ts';
import { tryMoving, type Floating } from '../scene/tile-edits.ts';
import { cellsOf, TileDraft, tilesOf } from '../scene/tile-sheet.ts';
import { onTiles, takeStamp } from '../scene/tile-stamp.ts';
import { INK, type Pen } from './pen.ts';
import type { Pictures } from './pictures.ts';
import { drawTiles, boxOfCells, traceCells } from './tile-overlay.ts';
import type { ToolSettings } from './tool-settings.ts';
import type { Drag } from '../extensions.ts';

/** Takes tiles from the scene: the eyedropper, and a selection of cells that is moved, copied or deleted. */
export class TileSelector {
  /** The last move, which holds while the selection and the scene's settings are as it left them. */
  private moved?: { floating: Floating; selection: CellBox; settings: object };

  constructor(
    private readonly work: EditedScene,
    private readonly pictures: Pictures,
    private readonly settings: ToolSettings,
  ) {}

  /** The selected cells, while the tool that shows them is chosen. */
  get selection(): CellBox | undefined {
    const { tool, tileMode, tileSelection } = this.settings;
    const box = tool === 'tiles' && tileMode === 'select' && tileSelection && onTiles(this.work, tileSelection);
    return box ? { ...box, stagger: box.stagger ?? staggerAt(cellsOf(this.work), box) } : undefined;
  }

  /** A click takes the topmost tile in sight, and a drag a stamp of all layers that are neither hidden nor locked. */
  startPicking(from: Point): Drag {
    return this.boxing(from, (box) => {
      if (!box) return;
      const isOne = box.columns * box.rows === 1;
      const stamp = takeStamp(new TileDraft(this.work), box, 'hidden', isOne ? 'hidden' : 'locked');
      const [tileLayer, [piece]] = [...stamp.layers].at(-1) ?? refuseEmpty();
      this.settings.choosePaint(
        isOne ? { paint: { tile: piece!.tile }, tileFlips: piece!.flips, tileLayer } : { paint: { stamp } },
      );
    });
  }

  /** A drag from inside the selection moves it, or with Ctrl a copy. Any other selects. */
  press(from: Point): Drag {
    const { work, selection, settings } = this;
    const start = this.cellAt(from);
    if (!selection || !this.isSelected(start))
      return this.boxing(from, (tileSelection) => settings.change({ tileSelection }));
    let [to, copies]: [Cell, boolean] = [selection, false];
    return {
      move: (point, { ctrlKey, metaKey }) => {
        const [corner, grabbed, now] = [selection, start, this.cellAt(point)].map(({ column, row }) =>
          centreOfCell(cellsOf(work), column, row),
        );
        to = this.keptOnTiles(
          selection,
          this.cellAt({ x: corner.x + now.x - grabbed.x, y: corner.y + now.y - grabbed.y }),
        );
        copies = ctrlKey || metaKey;
      },
      draw: (pen) => {
        drawTiles(pen, work, this.pictures, () =>
          tryMoving(work, selection, to, { leavesCopy: copies, floating: this.floating }),
        );
        this.outline(pen, { ...selection, ...to });
      },
      end: () => this.moveTo(to, copies),
    };
  }

  draw(pen: Pen, pointer?: Point): void {
    if (this.selection) this.outline(pen, this.selection);
    if (pointer && !this.isSelected(this.cellAt(pointer)))
      pen.stroke(INK.world, () => traceCells(pen, this.work, cellsBetween(this.cellAt(pointer), this.cellAt(pointer))));
  }

  nudge(by: Cell): void {
    const box = this.selection!;
    this.moveTo(this.keptOnTiles(box, { column: box.column + by.column, row: box.row + by.row }));
  }

  remove(): void {
    tryMoving(this.work, this.selection!, undefined, { floating: this.floating }).commit('delete tiles');
  }

  copy(): void {
    const stamp = this.floating?.stamp ?? takeStamp(new TileDraft(this.work), this.selection!, 'hidden', 'locked');
    this.settings.change({ copiedTiles: stamp.layers.size > 0 ? stamp : refuseEmpty() });
  }

  /** What was copied becomes the brush. */
  paste(): void {
    const { copiedTiles: stamp } = this.settings;
    if (!stamp) throw new InputError('No tiles were copied.');
    this.settings.choosePaint({ paint: { stamp }, tileMode: 'brush' });
  }

  private get floating(): Floating | undefined {
    const { moved, settings, work } = this;
    const holds = moved?.selection === settings.tileSelection && moved?.settings === work.document.settings;
    return holds ? moved.floating : undefined;
  }

  private moveTo({ column, row }: Cell, leavesCopy = false): void {
    const { work, floating } = this;
    const selection = { ...this.selection!, column, row };
    const draft = tryMoving(work, this.selection!, { column, row }, { leavesCopy, floating });
    draft.commit(leavesCopy ? 'copy tiles' : 'move tiles');
    this.moved = { floating: draft.floating, selection, settings: work.document.settings };
    this.settings.change({ tileSelection: selection });
  }

  /** The corner nearest to `to` at which a box loses no tiles over the map's edge. */
  private keptOnTiles(box: CellBox, to: Cell): Cell {
    const [tiles, cells] = [tilesOf(this.work), cellsOf(this.work)];
    const corner = {
      column: Math.min(Math.max(to.column, 0), tiles.columns - box.columns),
      row: Math.min(Math.max(to.row, 0), tiles.rows - box.rows),
    };
    const line = box.stagger?.shiftsColumns ? 'column' : 'row';
    const along = line === 'row' ? 'column' : 'row';
    const way = Math.sign(corner[line] - box[line]);
    // A box whose lines have slipped is a cell longer, so it may need a step inwards. One that spans the map fits only on every second line.
    for (const lines of [0, way, -way])
      for (const step of [0, 1, -1]) {
        const tried = { ...corner, [line]: corner[line] + lines, [along]: corner[along] + step };
        const { column, row, columns, rows } = boundsOf(cells, { ...box, ...tried });
        if (column >= 0 && row >= 0 && column + columns <= tiles.columns && row + rows <= tiles.rows) return tried;
      }
    return { column: box.column, row: box.row };
  }

  private isSelected(cell: Cell): boolean {
    const { selection: box } = this;
    if (!box) return false;
    const { column, row } = cellWithin(cellsOf(this.work), box, cell);
    return column >= 0 && row >= 0 && column < box.columns && row < box.rows;
  }

  private boxing(from: Point, done: (box?: CellBox) => void): Drag {
    const start = this.cellAt(from);
    let box = cellsBetween(start, start);
    return {
      move: (to) => (box = cellsBetween(start, this.cellAt(to))),
      draw: (pen) => this.outline(pen, box),
      end: () => done(onTiles(this.work, box)),
    };
  }

  private cellAt(point: Point): Cell {
    return cellAtPoint(cellsOf(this.work), point);
  }

  private outline(pen: Pen, cells: CellBox): void {
    const box = boxOfCells(this.work, cells);
    const trace = () => traceCells(pen, this.work, cells);
    pen.fill(`${INK.selection}22`, trace);
    pen.stroke(INK.shadow, trace, { width: 3.5 });
    pen.stroke(INK.selection, trace, { width: 2, dashed: true });
    pen.label(`${cells.columns} × ${cells.rows}`, { x: box.left, y: box.top }, INK.selection);
  }
}

function refuseEmpty(): never {
  throw new InputError('There are no tiles there, or only hidden or locked ones.');
}
