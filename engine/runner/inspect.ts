// Looking into a running game for the editor. Nothing here changes its state.
import { MAX_SHOWN, type Overlays } from '../formats/overlays.ts';
import type { Inspection, WatchedEntity } from '../protocol/editing.ts';
import { onPlane, type InspectionRequest, type Sight } from '../protocol/view.ts';
import type { Pool } from '../sim/entities/pool.ts';
import { summaryOfData } from '../formats/plain-data.ts';
import type { Column } from '../sim/basics/number-types.ts';
import { isData, type VariableValues } from '../sim/rules/variables.ts';
import { FEATURE_TOOLS } from '../sim/feature-tools.ts';
import type { OverlayPen, OverlayRequest } from '../sim/features/tools.ts';
import type { Simulation } from '../sim/simulation.ts';
import { dataTreesOf } from './data-tree.ts';
import { figureOf } from './figure.ts';

/** A feature's overlay may draw this many lines and circles for each thing that one shows. */
const STROKES_TO_THING = 4;

export function inspect(simulation: Simulation, request: InspectionRequest, sight: Sight): Inspection {
  const { watch, open = {} } = request;
  return {
    watched: watched(simulation, watch),
    gone: simulation.world.entities.find(watch) ? undefined : watch,
    variables: watch === 0 ? variablesOf(simulation) : undefined,
    data: dataTreesOf(simulation, watch, open),
    ...overlaysOf(simulation, request, onPlane(sight)),
  };
}

function overlaysOf({ world }: Simulation, { overlays: wanted, watch }: InspectionRequest, sight: Sight): Overlays {
  const into: Overlays = { shapes: [], solids: [], velocities: [], contacts: [], isCut: false };
  if (wanted.length === 0) return into;
  const add = (list: number[], ...values: number[]) => {
    if (list.length < MAX_SHOWN * values.length) list.push(...values);
    else into.isCut = true;
  };
  const rowsInView = new Map(world.entities.pools.map((pool) => [pool, rowsInSight(pool, sight)]));
  for (const [pool, rows] of wanted.includes('velocities') ? rowsInView : []) {
    const { x, y, vx, vy } = pool.storage.columns;
    for (const row of rows.slice(0, MAX_SHOWN + 1))
      if (vx[row] || vy[row]) add(into.velocities, x[row], y[row], vx[row], vy[row]);
  }
  const [left, top] = [sight.x - sight.width / 2, sight.y - sight.height / 2];
  const view = { left, top, right: left + sight.width, bottom: top + sight.height };
  const request = { wanted, view, watched: watch, rowsInView, into, add };
  for (const [{ name, overlays }, state] of world.features) {
    FEATURE_TOOLS[name]?.overlay?.(state, world, request);
    for (const [overlay, draw] of Object.entries(overlays ?? {}))
      try {
        if (wanted.includes(overlay)) draw(state as never, penOf(request) as never);
      } catch (error) {
        // A snapshot must still go out, as it does with the fault that the same mistake causes in a tick.
        into.fault = `The overlay "${overlay}" failed: ${(error as Error).message}`;
      }
  }
  return into;
}

function penOf({ view, rowsInView, into }: OverlayRequest): OverlayPen {
  const strokes = (into.strokes ??= new Map());
  let left = MAX_SHOWN * STROKES_TO_THING;
  function add(tint: number, list: 'lines' | 'circles', ...values: number[]): void {
    if (!strokes.has(tint)) strokes.set(tint, { lines: [], circles: [] });
    if (left-- > 0) strokes.get(tint)[list].push(...values);
    else into.isCut = true;
  }
  return {
    view,
    rowsInView(pool) {
      into.isCut ||= rowsInView.get(pool)!.length > MAX_SHOWN;
      return rowsInView.get(pool)!.slice(0, MAX_SHOWN);
    },
    line: (x, y, toX, toY, tint) => add(tint, 'lines', x, y, toX, toY),
    circle: (x, y, radius, tint) => add(tint, 'circles', x, y, radius),
  };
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
