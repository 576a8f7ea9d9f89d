// Cuts outlines into the convex pieces that kernels test.
import type { Corner, Outline } from '../../formats/outlines.ts';
import { distinctCorners, turnOf } from '../../formats/polygons.ts';
import { hypot } from '../basics/math.ts';
import { CornerValue, PieceFlag, PieceValue } from './layout.ts';

/** A piece as it lies in memory. */
export type Piece = number[];

/** What is narrower than this many pixels has no sides that can be told. */
const SLIVER = 1e-6;

export function piecesOf({ polygon, line, oneWay = false }: Outline): Piece[] {
  const parts = polygon ? convexPartsOf(distinctCorners(polygon)) : line.slice(1).map((to, index) => [line[index], to]);
  return parts
    .map((corners) => corners.filter((corner, index) => distance(corner, corners.at(index - 1)!) > SLIVER))
    .filter(({ length }) => length > 1)
    .map((corners) => pieceOf(corners, oneWay));
}

const distance = (a: Corner, b: Corner) => hypot(a[0] - b[0], a[1] - b[1]);

function pieceOf(corners: Corner[], isOneWay: boolean): Piece {
  const sides = corners.map(([x, y], index) => {
    const next = corners[(index + 1) % corners.length];
    const side = distance([x, y], next);
    return [x, y, (next[1] - y) / side, (x - next[0]) / side, side];
  });
  const isSlanted = sides.some((side) => side[CornerValue.normalX] * side[CornerValue.normalY] !== 0);
  const bounds = [Math.min, Math.max].flatMap((pick) =>
    [0, 1].map((axis) => pick(...corners.map((corner) => corner[axis]))),
  );
  const flags = (isOneWay ? PieceFlag.isOneWay : 0) | (isSlanted ? PieceFlag.isSlanted : 0);
  return [...bounds, flags, 0, corners.length, ...sides.flat()];
}

function convexPartsOf(polygon: Corner[]): Corner[][] {
  const turns = polygon.map((corner, index) => turnOf(polygon.at(index - 2)!, polygon.at(index - 1)!, corner));
  const corners = polygon.filter((_, index) => turns[(index + 1) % turns.length] !== 0);
  if (corners.length > 2 && turns.every((turn) => turn >= 0)) return [corners];
  return corners.length > 2 && turns.every((turn) => turn <= 0) ? [corners.reverse()] : trapezoidsOf(polygon);
}

/**
 * Cuts a polygon by an upright line through each corner, and joins the strips that lie between the same two sides. Unlike
 * clipping ears, this also takes a polygon that touches itself, and cuts its mirror image alike.
 */
function trapezoidsOf(polygon: Corner[]): Corner[][] {
  const sides = polygon.map((corner, index) => [corner, polygon.at(index - 1)!].sort((a, b) => a[0] - b[0]));
  const heightAt = (side: number, x: number) => {
    const [a, b] = sides[side];
    return x === b[0] ? b[1] : a[1] + ((b[1] - a[1]) * (x - a[0])) / (b[0] - a[0]);
  };
  const cuts = [...new Set(polygon.map(([x]) => x))].sort((a, b) => a - b);
  const strips: { above: number; below: number; left: number; right: number }[] = [];
  let open = new Map<string, (typeof strips)[number]>();
  cuts.slice(1).forEach((right, index) => {
    const left = cuts[index];
    const across = [...sides.keys()]
      .filter((side) => sides[side][0][0] <= left && sides[side][1][0] >= right)
      .sort((a, b) => heightAt(a, (left + right) / 2) - heightAt(b, (left + right) / 2));
    const earlier = open;
    open = new Map();
    for (let at = 0; at < across.length; at += 2) {
      const [above, below] = across.slice(at);
      const key = `${above} ${below}`;
      const strip = earlier.get(key) ?? strips[strips.push({ above, below, left, right }) - 1];
      open.set(key, Object.assign(strip, { right }));
    }
  });
  return strips.map(({ above, below, left, right }) => [
    [left, heightAt(above, left)],
    [right, heightAt(above, right)],
    [right, heightAt(below, right)],
    [left, heightAt(below, left)],
  ]);
}

/** A grid of cells whose first corner is at (0, 0). */
export interface CellSize {
  cellWidth: number;
  cellHeight: number;
}

/** Visits the cells that a piece overlaps once they are smaller by `inset` on each side. `limits` are the first and the last column and row. */
export function eachCellUnder(
  piece: Piece,
  { cellWidth, cellHeight }: CellSize,
  [shiftX, shiftY, inset]: number[],
  limits: number[],
  visit: (column: number, row: number) => void,
): void {
  const [left, top, right, bottom] = piece;
  const [halfWidth, halfHeight] = [cellWidth / 2 - inset, cellHeight / 2 - inset];
  const lastRow = Math.min(Math.ceil((bottom - shiftY - inset) / cellHeight) - 1, limits[3]);
  for (let row = Math.max(Math.floor((top - shiftY + inset) / cellHeight), limits[1]); row <= lastRow; row++) {
    // Each slanted side limits where in this row a cell's centre may lie.
    let [low, high] = [left - halfWidth, right + halfWidth];
    for (let at = PieceValue.length; at < piece.length; at += CornerValue.length) {
      const [x, y, normalX, normalY] = piece.slice(at, at + CornerValue.length);
      const reach = Math.abs(normalX) * halfWidth + Math.abs(normalY) * halfHeight;
      const edge = x + (reach - normalY * (shiftY + (row + 0.5) * cellHeight - y)) / normalX;
      if (normalX > 0) high = Math.min(high, edge);
      else if (normalX < 0) low = Math.max(low, edge);
    }
    const last = Math.min(Math.ceil((high - shiftX) / cellWidth - 0.5) - 1, limits[2]);
    for (let column = Math.max(Math.floor((low - shiftX) / cellWidth - 0.5) + 1, limits[0]); column <= last; column++)
      visit(column, row);
  }
}
