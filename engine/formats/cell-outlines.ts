// Where the solid part of a tile lies in its cell.
import { FLIPS } from '../layouts/cells.ts';
import { toGround } from '../layouts/projection.ts';
import { mapCorners, type Corner, type Outline } from './outlines.ts';
import { outlinesOf, type Tile } from './tiles.ts';
import { polygonOfCell, type Tiled } from './tiling.ts';

/** The cosine of each sixth of a turn, and its sine over the root of 3. They are the same in every browser. */
const SIXTHS = [
  [1, 0],
  [0.5, 0.5],
  [-0.5, 0.5],
  [-1, 0],
  [-0.5, -0.5],
  [0.5, -0.5],
];

/** Where a point of a tile lies in a cell with these flips, in world pixels from the corner of its box. It flips with the picture, which may overhang. */
export function placeInCell(
  {
    overhang: [wider, higher, right, down] = [0, 0, 0, 0],
    turnedOffset = [right, down],
    sixths,
  }: Pick<Tile, 'overhang' | 'turnedOffset' | 'sixths'>,
  cell: number,
  { tiling, ...grid }: Tiled,
  corner: Corner,
): Corner {
  const [cellWidth, cellHeight] = tiling ? [tiling.width, tiling.height] : [grid.cellWidth, grid.cellHeight];
  let [width, height, left, top] = [cellWidth + wider, cellHeight + higher, right, down - higher];
  let [x, y] = [corner[0] * cellWidth - left, corner[1] * cellHeight - top];
  if (cell & FLIPS.d)
    [x, y, width, height, left, top] = [y, x, height, width, turnedOffset[0], turnedOffset[1] + cellHeight - width];
  [x, y] = [cell & FLIPS.x ? width - x : x, cell & FLIPS.y ? height - y : y];
  if (sixths) {
    const [cos, sin, across, below] = [
      SIXTHS[sixths][0],
      SIXTHS[sixths][1] * Math.sqrt(3),
      x - width / 2,
      y - height / 2,
    ];
    [x, y] = [width / 2 + across * cos - below * sin, height / 2 + across * sin + below * cos];
  }
  if (!tiling?.isIsometric) return [left + x, top + y];
  const ground = toGround({ isometric: cellWidth / cellHeight }, { x: left + x - cellWidth / 2, y: top + y });
  return [ground.x, ground.y];
}

/** The solid part of what a cell holds, in world pixels from the corner of its box. */
export function outlinesInCell(tile: Tile, cell: number, grid: Tiled): Outline[] {
  const { solid = tile.oneWay, oneWay } = tile;
  if (grid.tiling && solid === true) return [{ ...(oneWay && { oneWay }), polygon: polygonOfCell(grid) }];
  return outlinesOf(tile).map((outline) => mapCorners(outline, (corner) => placeInCell(tile, cell, grid, corner)));
}
