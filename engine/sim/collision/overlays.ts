// What the editor shows of bodies, their contacts and their grid.
import { MAX_SHOWN, type Overlays } from '../../formats/overlays.ts';
import type { FeatureWorld } from '../features/feature.ts';
import type { OverlayRequest } from '../features/tools.ts';
import type { Collisions } from './collisions.ts';

const MAX_GRID_COLUMNS = 96;

export function drawCollisions(collisions: Collisions, world: FeatureWorld, request: OverlayRequest): void {
  const { wanted, into } = request;
  if (wanted.includes('shapes')) drawShapes(collisions, request);
  if (wanted.includes('contacts')) drawContacts(collisions, world, request);
  if (wanted.includes('grid')) into.grid = gridLoad(collisions, world, request);
}

function drawShapes(collisions: Collisions, { rowsInView, into, add }: OverlayRequest): void {
  for (const [pool, rows] of rowsInView) {
    const { x, y, previousX, previousY } = pool.storage.columns;
    for (const row of pool.kind.body ? rows.slice(0, MAX_SHOWN + 1) : [])
      add(
        into.shapes,
        ...Object.values(collisions.shapeOf(pool, row)),
        x[row] - previousX[row],
        y[row] - previousY[row],
      );
  }
}

/** Draws the game's declared pairs, and the overlaps within each kind that it separates. */
function drawContacts(collisions: Collisions, world: FeatureWorld, { rowsInView, into, add }: OverlayRequest): void {
  for (const [first, second] of world.sources.game.contacts) {
    const { count, a, b } = collisions.contacts(first, second);
    const [own, other] = [world.pool(first).columns, world.pool(second).columns];
    const shown = new Set(rowsInView.get(world.pool(first)));
    for (let at = 0; at < count; at++)
      if (shown.has(a[at])) add(into.contacts, own.x[a[at]], own.y[a[at]], other.x[b[at]], other.y[b[at]]);
  }
  for (const [kind, { pool, isSeparated }] of collisions.grids) {
    const { x, y } = pool.columns;
    for (const row of isSeparated ? rowsInView.get(pool)!.slice(0, MAX_SHOWN) : []) {
      const { x: centreX, y: centreY, radius } = collisions.shapeOf(pool, row);
      const { count, rows } = collisions.within(kind, centreX, centreY, radius);
      for (const other of rows.subarray(0, Math.min(count, 8)))
        if (other > row) add(into.contacts, x[row], y[row], x[other], y[other]);
    }
  }
}

/** Counts the bodies in view on the cells of the fullest kind's grid. */
function gridLoad(
  { grids }: Collisions,
  { sources }: FeatureWorld,
  { view, rowsInView }: OverlayRequest,
): Overlays['grid'] {
  const [fullest] = [...grids.values()].sort((a, b) => b.pool.count - a.pool.count);
  if (!fullest?.pool.count) return undefined;
  const [width, height] = [view.right - view.left, view.bottom - view.top];
  const own = sources.heap.kernels.cellSize(fullest.update());
  const cell = own * Math.ceil(Math.max(width, height) / own / MAX_GRID_COLUMNS);
  const [left, top] = [view.left, view.top].map((edge) => Math.floor(edge / cell) * cell);
  const columns = Math.ceil(width / cell) + 1;
  const loads = new Uint32Array(columns * (Math.ceil(height / cell) + 1));
  for (const [pool, rows] of rowsInView) {
    const { x, y } = pool.columns;
    for (const row of pool.kind.body ? rows : []) {
      const column = Math.floor((x[row] - left) / cell);
      if (column >= 0 && column < columns) loads[Math.floor((y[row] - top) / cell) * columns + column]++;
    }
  }
  return { left, top, cell, columns, loads };
}
