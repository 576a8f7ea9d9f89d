// Where the cells of isometric, staggered and hexagonal maps lie. In the picture, all of them lie as bricks do: in lines, of which every other is shifted by half a cell.
import type { Corner } from './outlines.ts';

/** A place in a tile map, counted from 0. */
export interface Cell {
  column: number;
  row: number;
}

interface Point {
  x: number;
  y: number;
}

export interface Tiling {
  /** Its cells are squares of the world, and only their pictures are diamonds. Any other tiling lies in the world as it is drawn. */
  isIsometric?: boolean;
  /** The box around a cell's picture. */
  width: number;
  height: number;
  /** The length of a hexagon's two sides that are upright or level. With 0, the cell is a diamond. */
  side: number;
  /** Every other column is shifted down, and not every other row to the right. */
  shiftsColumns?: boolean;
  /** The even lines are shifted, and not the odd. */
  isEven?: boolean;
  /** A scene's own tiles: each picture is as wide as the cell, and stands on its bottom. */
  fitsPictures?: boolean;
}

/** A map, as far as the places of its cells go. `cellWidth` and `cellHeight` are the ways from one column and one row to the next. */
export interface Tiled {
  cellWidth: number;
  cellHeight: number;
  tiling?: Tiling;
}

/** The layouts that a scene's own tiles can have beside squares: diamonds, and hexagons with a corner or a side on top. */
export const LAYOUTS = ['staggered', 'pointy', 'flat'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** Whether its cells are shifted in the world too. */
export const isStaggered = ({ tiling }: Pick<Tiled, 'tiling'>) => tiling !== undefined && !tiling.isIsometric;

/** The steps between the columns and the rows of a staggered or hexagonal tiling. */
export function staggeredBy(tiling: Tiling): Tiled {
  const { width, height, side, shiftsColumns } = tiling;
  return {
    cellWidth: shiftsColumns ? (width + side) / 2 : width,
    cellHeight: shiftsColumns ? height : (height + side) / 2,
    tiling,
  };
}

/** The cells of a scene's own tiles, which are `size` wide. `aspect` is that over their height. */
export function ownCells(size: number, layout?: Layout, aspect?: number): Tiled {
  if (!layout) return { cellWidth: size, cellHeight: size };
  const height = size / (aspect ?? { staggered: 2, pointy: Math.sqrt(3) / 2, flat: 2 / Math.sqrt(3) }[layout]);
  const side = { staggered: 0, pointy: height / 2, flat: size / 2 }[layout];
  return staggeredBy({ width: size, height, side, shiftsColumns: layout === 'flat', fitsPictures: true });
}

/** The `size` of a scene's own tiles. */
export const sizeOfCells = ({ tiling, cellWidth }: Tiled) => tiling?.width ?? cellWidth;

/** The size of the world that a map covers. */
export function extentOf(map: Tiled & { columns: number; rows: number }): { width: number; height: number } {
  const { columns, rows, cellWidth, cellHeight, tiling } = map;
  if (!isStaggered(map)) return { width: columns * cellWidth, height: rows * cellHeight };
  const { width, height, shiftsColumns } = tiling!;
  return {
    width: (columns - 1) * cellWidth + width * (shiftsColumns ? 1 : 1.5),
    height: (rows - 1) * cellHeight + height * (shiftsColumns ? 1.5 : 1),
  };
}

const isShiftedLine = ({ isEven }: Tiling, line: number) => (line & 1) !== Number(isEven ?? 0);

export const isShifted = (map: Pick<Tiled, 'tiling'>, column: number, row: number) =>
  isStaggered(map) && isShiftedLine(map.tiling!, map.tiling!.shiftsColumns ? column : row);

/** How far a shifted cell lies from its place in the plain grid. */
export const shiftIn = ({ width, height, shiftsColumns }: Tiling): Corner =>
  shiftsColumns ? [0, height / 2] : [width / 2, 0];

/** The top left corner of the box around a cell, in the world. */
export function cornerOfCell(map: Tiled, column: number, row: number): Point {
  const [right, down] = isShifted(map, column, row) ? shiftIn(map.tiling!) : [0, 0];
  return { x: column * map.cellWidth + right, y: row * map.cellHeight + down };
}

/** The top left corner of the box around a cell, in the picture. */
export function pictureCornerOf(tiling: Tiling, column: number, row: number): Point {
  if (!tiling.isIsometric) return cornerOfCell(staggeredBy(tiling), column, row);
  return { x: ((column - row - 1) * tiling.width) / 2, y: ((column + row) * tiling.height) / 2 };
}

/** The size of the box around a cell, in the world. */
export const boxOfCell = (map: Tiled) =>
  isStaggered(map) ? map.tiling! : { width: map.cellWidth, height: map.cellHeight };

export function centreOfCell(map: Tiled, column: number, row: number): Point {
  const [{ x, y }, { width, height }] = [cornerOfCell(map, column, row), boxOfCell(map)];
  return { x: x + width / 2, y: y + height / 2 };
}

/** A cell's corners in the world, clockwise, from the corner of its box. */
export function polygonOfCell(map: Tiled): Corner[] {
  const { width, height } = boxOfCell(map);
  if (!isStaggered(map))
    return [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
  const { side, shiftsColumns } = map.tiling!;
  const [along, across] = shiftsColumns ? [height, width] : [width, height];
  const [low, high] = [(across - side) / 2, (across + side) / 2];
  const all: Corner[] = [
    [along / 2, 0],
    [along, low],
    [along, high],
    [along / 2, across],
    [0, high],
    [0, low],
  ];
  const corners = all.filter((_, at) => side > 0 || at % 3 !== 2);
  return shiftsColumns ? corners.map(([y, x]): Corner => [x, y]).reverse() : corners;
}

/** The cell at a point of the world, as if the map had no end. */
export function cellAtPoint(map: Tiled, { x, y }: Point): Cell {
  const { cellWidth, cellHeight, tiling } = map;
  if (!isStaggered(map)) return { column: Math.floor(x / cellWidth), row: Math.floor(y / cellHeight) };
  const { side, shiftsColumns } = tiling!;
  const [along, across, length, step] = shiftsColumns ? [y, x, cellHeight, cellWidth] : [x, y, cellWidth, cellHeight];
  const placeIn = (line: number) => along / length - (isShiftedLine(tiling!, line) ? 0.5 : 0);
  let line = Math.floor(across / step);
  // Beside a cell's tip lie the ends of two cells of the line before.
  const fromTip = Math.abs(placeIn(line) - Math.floor(placeIn(line)) - 0.5) * 2;
  if (across - line * step < (step - side) * fromTip) line--;
  const index = Math.floor(placeIn(line));
  return shiftsColumns ? { column: line, row: index } : { column: index, row: line };
}

/** The cells that share a side with one, as if the map had no end. With `corners`, also those that only touch it. */
export function cellsBeside(map: Pick<Tiled, 'tiling'>, column: number, row: number, corners = false): Cell[] {
  const { side = 0, shiftsColumns = false } = isStaggered(map) ? map.tiling! : {};
  const back = isShifted(map, column, row) ? 0 : -1;
  const inLine = [
    [-1, 0],
    [1, 0],
  ];
  const [sides, tips] = isStaggered(map)
    ? [
        [[back, -1], [back + 1, -1], ...(side > 0 ? inLine : []), [back, 1], [back + 1, 1]],
        side > 0 ? [] : [[0, -2], ...inLine, [0, 2]],
      ]
    : [
        [[0, -1], ...inLine, [0, 1]],
        [
          [-1, -1],
          [1, -1],
          [-1, 1],
          [1, 1],
        ],
      ];
  return [...sides, ...(corners ? tips : [])].map(([along, across]) =>
    shiftsColumns ? { column: column + across, row: row + along } : { column: column + along, row: row + across },
  );
}

/**
 * The cells whose boxes touch a rectangle of the picture, in the order in which they are drawn: `pairs` of lines from the top, each of
 * `across` cells from the left. The steps are in columns and rows: to the next cell of a line, to the next pair, and to a pair's second line.
 * With a `stride` above 1, one cell stands for so many each way.
 */
export function bricksIn(
  { tiling, columns, rows }: { tiling: Tiling; columns: number; rows: number },
  area: { left: number; top: number; right: number; bottom: number },
  stride = 1,
) {
  const { isIsometric, shiftsColumns, isEven, width, height } = tiling;
  const upper = shiftsColumns && isEven ? 1 : 0;
  const [along, down, second] = isIsometric
    ? [
        [1, -1],
        [1, 1],
        [1, 0],
      ]
    : shiftsColumns
      ? [
          [2, 0],
          [0, 1],
          [1 - 2 * upper, 0],
        ]
      : [
          [1, 0],
          [0, 2],
          [0, 1],
        ];
  const cornerAt = ([column, row]: number[]) => pictureCornerOf(tiling, upper + column, row);
  const origin = cornerAt([0, 0]);
  const [stepX, stepY] = [cornerAt(along).x - origin.x, cornerAt(down).y - origin.y];
  const ends = [
    [0, 0],
    [columns, 0],
    [0, rows],
    [columns, rows],
  ].map(cornerAt);
  const span = (low: number, high: number, axis: 'x' | 'y', step: number) => {
    const [least, most] = [Math.min, Math.max].map((pick) => pick(...ends.map((end) => end[axis])));
    const first = Math.floor((Math.max(low, least) - origin[axis]) / step / stride) - 1;
    return [first * stride, Math.max(Math.ceil((Math.min(high, most) - origin[axis]) / step / stride) + 1 - first, 0)];
  };
  const [left, across] = span(area.left - width, area.right, 'x', stepX);
  const [top, pairs] = span(area.top - height, area.bottom, 'y', stepY);
  const half = stride > 1 ? along.map((step, axis) => ((step + down[axis]) * stride) / 2) : second;
  return {
    first: along.map((step, axis) => step * left + down[axis] * top + (axis === 0 ? upper : 0)),
    corner: { x: origin.x + left * stepX, y: origin.y + top * stepY },
    across,
    pairs,
    along: along.map((step) => step * stride),
    down: down.map((step) => step * stride),
    second: half,
    /** The same three steps in the picture. A second line lies half of `stepY` down. */
    stepX: stepX * stride,
    stepY: stepY * stride,
    shift: cornerAt(half).x - origin.x,
  };
}
