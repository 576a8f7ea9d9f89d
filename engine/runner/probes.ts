// Reading one value of a game. Nothing here changes its state.
import type { LiveValue } from '../formats/field-values.ts';
import { digestOf } from '../formats/hash.ts';
import { summaryOfData, walkData } from '../formats/plain-data.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { Probe } from '../protocol/probes.ts';
import type { Column } from '../sim/basics/number-types.ts';
import type { Point } from '../sim/basics/point.ts';
import { ownNameOf } from '../sim/features/own-names.ts';
import { isData, type VariableValues } from '../sim/rules/variables.ts';
import type { Simulation } from '../sim/simulation.ts';

/** A variable or a field, as a person reads it. There is none for an entity that is not alive. */
export function valueOf({ game, world, context }: Simulation, probe: Probe): LiveValue | boolean | undefined {
  if (probe.of === 'variable') {
    const value = (context.variables as VariableValues)[probe.name];
    if (isData(game.variables[probe.name])) return summaryOfData(value);
    return ArrayBuffer.isView(value) ? (value as Column)[probe.index ?? 0] : (value as LiveValue | boolean);
  }
  const found = probe.of === 'field' ? world.entities.find(probe.handle) : undefined;
  if (!found || probe.of !== 'field') return undefined;
  if (probe.name === undefined) return true;
  const { pool, row } = found;
  if (Object.hasOwn(pool.kind.compounds, probe.name)) return summaryOfData(pool.compounds!.get(row, probe.name));
  return Object.hasOwn(pool.kind.fields, probe.name) ? pool.valueAt(row, probe.name) : undefined;
}

/** Any probe as a number, after the tick that `timing` is of. A text, a path or data gives its digest. */
export function numberOf(simulation: Simulation, probe: Probe, timing?: TickTiming): number {
  if (probe.of === 'counter')
    return timing ? (timing.levels.get(probe.name) ?? timing.counts.get(probe.name) ?? 0) : NaN;
  if (probe.of === 'sum') {
    const found = gridsOf(simulation).find(({ name }) => name === probe.grid);
    return found ? found.cells.sum(found.state) : NaN;
  }
  if (probe.of === 'count' || probe.of === 'mean') {
    const pool = simulation.world.entities.pools.find(({ kind }) => kind.name === probe.kind);
    if (probe.of === 'count') return pool?.count ?? NaN;
    const column = pool?.storage.columns[probe.name];
    return column ? sumOf(column, pool.count) / pool.count : NaN;
  }
  if (probe.of === 'variable' && isData(simulation.game.variables[probe.name]))
    return walkData(`variables.${probe.name}`, (simulation.context.variables as VariableValues)[probe.name]).digest;
  const found = probe.of === 'field' && simulation.world.entities.find(probe.handle);
  if (found && Object.hasOwn(found.pool.kind.compounds, probe.name ?? '')) {
    const { compounds } = found.pool;
    const array = compounds!.arrays.get(probe.name!);
    return walkData(probe.name!, array?.at(found.row).slice() ?? compounds!.get(found.row, probe.name!)).digest;
  }
  const value = valueOf(simulation, probe);
  return typeof value === 'string' || typeof value === 'object' ? digestOf(value) : Number(value);
}

function gridsOf({ world }: Simulation) {
  return [...world.features].flatMap(([{ name, cells }, state]) =>
    cells ? { name: ownNameOf(name), cells, state } : [],
  );
}

/** The value of each grid that has a cell at a point. */
export function cellsAt(simulation: Simulation, point: Point): [string, number][] {
  return gridsOf(simulation).flatMap(({ name, cells, state }): [string, number][] => {
    const value = cells.valueAt(state, point);
    return value === undefined ? [] : [[name, value]];
  });
}

/** Four sums at a time, because each addition must otherwise wait for the one before. */
function sumOf(column: Column, count: number): number {
  // Declared by destructuring, the loop takes V8 nearly three times as long.
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    a += column[row];
    b += column[row + 1];
    c += column[row + 2];
    d += column[row + 3];
  }
  for (; row < count; row++) a += column[row];
  return a + b + c + d;
}
