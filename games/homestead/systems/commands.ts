// What a player can ask for.
import type { Kind, Point, Rectangle } from 'emberfield/sim';
import { Chore, Field, House, Rock, Site, Store, Tree } from '../kinds.ts';
import { plotsAlong, SIZES, TILE, type Sort } from '../plots.ts';
import type { HomesteadTick } from '../setup.ts';
import { addSite, isFree } from './building.ts';
import { callFor, WANTED } from './chores.ts';

export interface Drag {
  from: Point;
  to: Point;
}

/** One drag marks at most so many, which is more than a village can fell in a year. */
const MOST_MARKS = 400;

function answer({ effects, player, variables }: HomesteadTick, tool: string, refusal?: string): void {
  effects.sound(refusal ? 'refused' : 'planned', { player: player.number });
  if (refusal) effects.emit(`refused ${player.number}`, refusal);
  else variables.used[tool] = (variables.used[tool] ?? 0) + 1;
}

function boxOf({ from, to }: Drag, margin: number): Rectangle {
  const [left, top] = [Math.min(from.x, to.x) - margin, Math.min(from.y, to.y) - margin];
  const [right, bottom] = [Math.max(from.x, to.x) + margin, Math.max(from.y, to.y) + margin];
  return { left, top, right, bottom };
}

/** Marks the trees or the rocks in a box. Returns how many it has. */
function markIn(tick: HomesteadTick, job: 'fell' | 'mine', box: Rectangle): number {
  const kind = (job === 'fell' ? Tree : Rock) as typeof Tree;
  const { rows, count } = tick.collisions.inside(kind, box);
  for (const row of rows.slice(0, MOST_MARKS)) {
    const marked = tick.world.pool(kind).at(row);
    callFor(tick, marked, job, WANTED);
    if (job === 'fell') marked.regrows = 0;
  }
  return count;
}

export function mark(tick: HomesteadTick, order: Drag & { job: 'fell' | 'mine' }): void {
  const count = markIn(tick, order.job, boxOf(order, TILE));
  answer(tick, order.job, count > 0 ? undefined : `There are no ${order.job === 'fell' ? 'trees' : 'rocks'} there.`);
}

export function place(tick: HomesteadTick, { sort, from, to }: Drag & { sort: Sort }): void {
  const [across, down] = [(SIZES[sort].columns * TILE) / 2, (SIZES[sort].rows * TILE) / 2];
  let [planned, refusal] = [0, 'Something is in the way there.'];
  for (const { x, y } of plotsAlong(sort, from, to).filter((plot) => isFree(tick, sort, plot))) {
    const box = boxOf({ from: { x: x - across, y: y - down }, to: { x: x + across, y: y + down } }, 0);
    if (markIn(tick, 'fell', box) + markIn(tick, 'mine', box) > 0) {
      refusal = 'That ground must be cleared first. What stands on it is now marked.';
      continue;
    }
    addSite(tick, sort, { x, y });
    planned++;
  }
  answer(tick, sort, planned > 0 ? undefined : refusal);
}

const inBox = ({ world, collisions }: HomesteadTick, kind: Kind, box: Rectangle) =>
  Array.from(collisions.inside(kind, box).rows, (row) => world.pool(kind).at(row));

/** Takes back the plans and marks in a box. */
export function cancel(tick: HomesteadTick, drag: Drag): void {
  const box = boxOf(drag, TILE / 2);
  const plans = [...inBox(tick, Chore, box).filter(({ alpha }) => alpha > 0), ...inBox(tick, Site, box)];
  for (const plan of plans) plan.destroy();
  answer(tick, 'cancel', plans.length > 0 ? undefined : 'Nothing is planned there.');
}

/** Pulls down what is built in a box, except a store. */
export function remove(tick: HomesteadTick, drag: Drag): void {
  const box = boxOf(drag, 1);
  const doomed = [...inBox(tick, House, box), ...inBox(tick, Field, box)];
  for (const building of doomed) building.destroy();
  const refusal = inBox(tick, Store, box).length > 0 ? 'A store stays, with its goods.' : 'Nothing is built there.';
  answer(tick, 'remove', doomed.length + clearTiles(tick, box) > 0 ? undefined : refusal);
}

function clearTiles({ world }: HomesteadTick, { left, top, right, bottom }: Rectangle): number {
  const { tiles } = world;
  let cleared = 0;
  for (let row = Math.max(Math.floor(top / TILE), 0); row < Math.min(bottom / TILE, tiles.rows); row++)
    for (let column = Math.max(Math.floor(left / TILE), 0); column < Math.min(right / TILE, tiles.columns); column++)
      for (const layer of ['works', 'things'])
        if (['road', 'wall'].includes(tiles.at(layer, column, row)!)) {
          tiles.set(layer, column, row);
          cleared++;
        }
  return cleared;
}
