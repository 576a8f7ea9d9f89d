// Looking into a running game for the editor. Nothing here changes its state.
import { tileOutlinesIn } from '../formats/tile-outlines.ts';
import type { Inspection, WatchedEntity } from '../protocol/editing.ts';
import type { InspectionRequest, Sight } from '../protocol/view.ts';
import type { Pool } from '../sim/entities/pool.ts';
import { summaryOfData } from '../formats/plain-data.ts';
import type { Column } from '../sim/basics/number-types.ts';
import { isData, type VariableValues } from '../sim/rules/variables.ts';
import type { Simulation } from '../sim/simulation.ts';
import { dataTreesOf } from './data-tree.ts';
import { figureOf } from './figure.ts';

/** The most things that one overlay shows. */
const MAX_SHOWN = 4000;
const MAX_GRID_COLUMNS = 96;

export function inspect(
  simulation: Simulation,
  { watch, overlays, open = {} }: InspectionRequest,
  sight: Sight,
): Inspection {
  const { world } = simulation;
  const result: Inspection = {
    watched: watched(simulation, watch),
    gone: simulation.world.entities.find(watch) ? undefined : watch,
    variables: watch === 0 ? variablesOf(simulation) : undefined,
    data: dataTreesOf(simulation, watch, open),
    shapes: [],
    solids: [],
    velocities: [],
    contacts: [],
    isCut: false,
  };
  const add = (list: number[], ...values: number[]) => {
    if (list.length < MAX_SHOWN * values.length) list.push(...values);
    else result.isCut = true;
  };
  const inSight = overlays.length > 0 ? world.entities.pools.map((pool) => rowsInSight(pool, sight)) : [];
  inSight.forEach((rows, index) => {
    const pool = world.entities.pools[index];
    const { x, y, vx, vy, previousX, previousY } = pool.storage.columns;
    for (const row of rows.slice(0, MAX_SHOWN + 1)) {
      if (overlays.includes('velocities') && (vx[row] || vy[row]))
        add(result.velocities, x[row], y[row], vx[row], vy[row]);
      if (overlays.includes('shapes') && pool.kind.body)
        add(
          result.shapes,
          ...Object.values(world.collisions.shapeOf(pool, row)),
          x[row] - previousX[row],
          y[row] - previousY[row],
        );
    }
  });
  if (overlays.includes('shapes')) {
    const view = {
      left: sight.x - sight.width / 2,
      top: sight.y - sight.height / 2,
      right: sight.x + sight.width / 2,
      bottom: sight.y + sight.height / 2,
    };
    result.solids = world.solids.slice(0, MAX_SHOWN);
    for (const outline of tileOutlinesIn(world.tiles.data, world.scene.tileSolids, view))
      if (result.solids.push(outline) > MAX_SHOWN) break;
    result.isCut ||= result.solids.length > MAX_SHOWN;
  }
  if (overlays.includes('contacts')) findContacts(simulation, inSight, (...ends) => add(result.contacts, ...ends));
  if (overlays.includes('grid')) result.grid = gridLoad(simulation, inSight, sight);
  return result;
}

function variablesOf({ game, context }: Simulation): Inspection['variables'] {
  const shown = Object.entries(context.variables as VariableValues).map(([name, value]) => [
    name,
    isData(game.variables[name]) ? summaryOfData(value) : ArrayBuffer.isView(value) ? (value as Column).length : value,
  ]);
  return Object.fromEntries(shown);
}

function watched(simulation: Simulation, handle: number): WatchedEntity | undefined {
  const { world } = simulation;
  const found = world.entities.find(handle);
  if (!found) return undefined;
  const { pool, row } = found;
  const { columns } = pool.storage;
  return {
    handle,
    kind: pool.kind.name,
    id: world.spawners.idOf(handle),
    sprite: pool.showing(row),
    values: Object.fromEntries(Object.keys(pool.kind.fields).map((name) => [name, pool.valueAt(row, name)])),
    figure: figureOf(simulation, pool, row),
    movedX: columns.x[row] - columns.previousX[row],
    movedY: columns.y[row] - columns.previousY[row],
  };
}

function rowsInSight({ kind, count, storage: { columns } }: Pool, sight: Sight): number[] {
  const {
    x,
    y,
    [kind.isRegion ? 'width' : kind.measure]: widths,
    [kind.isRegion ? 'height' : kind.measure]: heights,
  } = columns;
  const rows = [];
  for (let row = 0; row < count; row++) {
    if (
      Math.abs(x[row] - sight.x) < sight.width / 2 + widths[row] &&
      Math.abs(y[row] - sight.y) < sight.height / 2 + heights[row]
    )
      rows.push(row);
  }
  return rows;
}

/** Reports the game's declared pairs, and the overlaps within each kind that it separates. */
function findContacts({ world, game }: Simulation, inSight: number[][], report: (...ends: number[]) => void): void {
  const { collisions } = world;
  for (const [first, second] of game.contacts) {
    const { count, a, b } = collisions.contacts(first, second);
    const [own, other] = [world.pool(first).columns, world.pool(second).columns];
    const shown = new Set(inSight[game.kinds.indexOf(first)]);
    for (let at = 0; at < count; at++)
      if (shown.has(a[at])) report(own.x[a[at]], own.y[a[at]], other.x[b[at]], other.y[b[at]]);
  }
  for (const [kind, { pool, isSeparated }] of collisions.grids) {
    const { x, y } = pool.columns;
    for (const row of isSeparated ? inSight[game.kinds.indexOf(kind)].slice(0, MAX_SHOWN) : []) {
      const { x: centreX, y: centreY, radius } = collisions.shapeOf(pool, row);
      const { count, rows } = collisions.within(kind, centreX, centreY, radius);
      for (const other of rows.subarray(0, Math.min(count, 8)))
        if (other > row) report(x[row], y[row], x[other], y[other]);
    }
  }
}

/** Counts the bodies in view on the cells of the fullest kind's grid. */
function gridLoad({ world, heap }: Simulation, inSight: number[][], sight: Sight): Inspection['grid'] {
  const [fullest] = [...world.collisions.grids.values()].sort((a, b) => b.pool.count - a.pool.count);
  if (!fullest?.pool.count) return undefined;
  const own = heap.kernels.cellSize(fullest.update());
  const cell = own * Math.ceil(Math.max(sight.width, sight.height) / own / MAX_GRID_COLUMNS);
  const [left, top] = [sight.x - sight.width / 2, sight.y - sight.height / 2].map(
    (edge) => Math.floor(edge / cell) * cell,
  );
  const columns = Math.ceil(sight.width / cell) + 1;
  const loads = new Uint32Array(columns * (Math.ceil(sight.height / cell) + 1));
  world.entities.pools.forEach(({ kind, columns: { x, y } }, index) => {
    for (const row of kind.body ? inSight[index] : []) {
      const column = Math.floor((x[row] - left) / cell);
      if (column >= 0 && column < columns) loads[Math.floor((y[row] - top) / cell) * columns + column]++;
    }
  });
  return { left, top, cell, columns, loads };
}
