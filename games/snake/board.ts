import type { Entity, Point } from 'emberfield/sim';
import { Food, Head, Segment } from './kinds.ts';
import type { Looking, SnakeTick } from './setup.ts';

/** Clockwise, so that adding 1 turns right, 2 turns back and 3 turns left. Each is named as its action is. */
export const WAYS = [
  { name: 'right', x: 1, y: 0 },
  { name: 'down', x: 0, y: 1 },
  { name: 'left', x: -1, y: 0 },
  { name: 'up', x: 0, y: -1 },
] as const;

/** A cell is an index into `variables.cells`. This stands for any that is off the board. */
export const WALL = -1;

/** The cell of a point, or the one that lies some steps from it. */
export function cellOf({ config }: Looking, { x, y }: Point, way = 0, steps = 0): number {
  const { cell, columns, rows } = config.board;
  const column = Math.floor(x / cell) + WAYS[way].x * steps;
  const row = Math.floor(y / cell) + WAYS[way].y * steps;
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : WALL;
}

export function centreOf({ config }: SnakeTick, index: number): Point {
  const { cell, columns } = config.board;
  return { x: ((index % columns) + 0.5) * cell, y: (Math.floor(index / columns) + 0.5) * cell };
}

export function isDeadly({ world, variables }: Looking, cell: number): boolean {
  if (cell === WALL) return true;
  const occupant = variables.cells[cell];
  return occupant !== 0 && (world.pool(Segment).rowOf(occupant) >= 0 || world.pool(Head).rowOf(occupant) >= 0);
}

export function foodIn({ world, variables }: Looking, cell: number) {
  const occupant = variables.cells[cell];
  return occupant ? world.pool(Food).get(occupant) : undefined;
}

export function isFree(tick: SnakeTick, cell: number): boolean {
  return !isDeadly(tick, cell) && !foodIn(tick, cell);
}

/** A random free cell, or `WALL` if there is none. Guesses are fair; counting on finds the last cells of a full board. */
export function findFreeCell(tick: SnakeTick): number {
  const { length } = tick.variables.cells;
  let cell = 0;
  for (let tries = 0; tries < 20 + length; tries++) {
    cell = tries < 20 ? tick.random.below(length) : (cell + 1) % length;
    if (isFree(tick, cell)) return cell;
  }
  return WALL;
}

/** Stands a new entity at the centre of its cell, or of another if that one is taken. */
export function settle(tick: SnakeTick, entity: Entity<Point>): void {
  const wanted = cellOf(tick, entity);
  const cell = isFree(tick, wanted) ? wanted : findFreeCell(tick);
  if (cell === WALL) return entity.destroy();
  const { x, y } = centreOf(tick, cell);
  entity.teleport(x, y);
  tick.variables.cells[cell] = entity.handle;
}
