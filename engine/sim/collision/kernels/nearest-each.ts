// A target for each of a pool's rows, and for one point at a time in a tree that a grid keeps.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { ITEM_BYTES, SideWord, STRETCH_BYTES } from '../../broadphase/layout';
import { rowsAt, sortItems, storeCentres } from './curve-order';
import { Entry, entryAt, Grid } from '../../broadphase/kernels/grid';
import { entryOfRow } from '../../broadphase/kernels/grid-upkeep';
import { considerEntry, considerPoint, Packet, setLeast, setSide, visit } from './nearest-search';
import { beginTree, boundAgain, boundBranches, fillLeaves, isThere, LEAF_POINTS, Tree } from './point-tree';
import { poolOf, teamOf, teamsOf } from '../../broadphase/kernels/side';
import { NeighbourQuery } from './neighbour-query';

/** Seekers are fetched and answered this many at a time, apart from their searches, so that the waits for memory overlap. */
const BATCH = 256;
/** The offsets of a batch's lists. */
enum Batch {
  x = 0,
  y = BATCH * 4,
  team = BATCH * 8,
  row = BATCH * 12,
  found = BATCH * 16,
}

/**
 * Writes into `into` the handle of the nearest target within reach, or 0, for some of a neighbour query's seekers. `firstHandle` is that
 * of the targets' slot 0 in generation 0, and each generation adds `generationStep`. With a `map`, a target must be in sight. An answer bounds the next packet's search.
 */
export function findNearestEach(
  first: i32,
  end: i32,
  local: usize,
  query: NeighbourQuery,
  into: usize,
  firstHandle: f64,
  generationStep: f64,
  map: usize,
): void {
  const packet = local + Local.own;
  const tree = changetype<Tree>(query.tree);
  const seekers = query.seekers;
  const pool = poolOf(query.targets);
  const slots = addressIn(pool, PoolWord.slot);
  const generations = addressIn(pool, PoolWord.generation);
  const none = i32x4.splat(-1);
  setSide(packet, query.targets, query.allies);
  store<u32>(packet, map, Packet.map);
  const batch = packet + Packet.bytes;
  for (let start = first, last = -1; start < end; start += BATCH) {
    const bytes = <usize>(min(end - start, BATCH) << 2);
    for (let at: usize = 0; at < bytes; at += 16) {
      const rows = rowsAt(query.items, start + <i32>(at >> 2), end);
      storeCentres(seekers, rows, batch + Batch.x + at, batch + Batch.y + at);
      v128.store(batch + Batch.team + at, teamsOf(seekers, rows));
      v128.store(batch + Batch.row + at, rows);
    }
    for (let at = batch; at < batch + bytes; at += 16) {
      v128.store(packet + Packet.x, v128.load(at + Batch.x));
      v128.store(packet + Packet.y, v128.load(at + Batch.y));
      v128.store(packet + Packet.team, v128.load(at + Batch.team));
      v128.store(packet + Packet.except, poolOf(seekers) == pool ? v128.load(at + Batch.row) : none);
      v128.store(packet + Packet.row, none);
      v128.store(packet + Packet.point, none);
      for (let seeker = 0; seeker < 4; seeker++) setLeast(packet, seeker, query.reach * query.reach);
      for (let seeker = 0; last >= 0 && seeker < 4; seeker++) considerPoint(tree, packet, seeker, last);
      if (tree.levels > 0) visit<v128>(tree, packet, tree.levels - 1, 0);
      v128.store(at + Batch.found, v128.load(packet + Packet.row));
      last = get<i32>(packet + Packet.point, 3);
    }
    for (let at = batch; at < batch + bytes; at += 4) {
      const found = load<i32>(at + Batch.found);
      const slot = get<i32>(slots, max(found, 0));
      const handle = found < 0 ? 0 : firstHandle + <f64>get<i32>(generations, slot) * generationStep + slot;
      put<f64>(into, load<i32>(at + Batch.row), handle);
    }
  }
}

/** Builds a tree of a grid's sorted entries, with the teams of the side in the request. Scratch: 32 bytes a row, and 33,000. */
export function buildGridTree(local: usize, grid: Grid, tree: Tree, scratch: usize): void {
  const bytes = (grid.sorted + 8) << 2;
  const xs = scratch + STRETCH_BYTES;
  const ys = xs + bytes;
  const teams = ys + bytes;
  const items = teams + bytes;
  const spare = items + bytes * (ITEM_BYTES / 4);
  let count = 0;
  for (let index = 0; index < grid.sorted; index++) {
    const entry = entryAt(grid.entries, index);
    put<f32>(xs, index, entry.x);
    put<f32>(ys, index, entry.y);
    put<i32>(teams, index, teamOf(local + Local.request, entry.row));
    if (isThere(local + Local.request, entry)) put<u64>(items, count++, (<u64>index) << 32);
  }
  // The entries are a side of their own, whose rows are their indexes.
  const side = local + Local.own;
  put<u32>(side, SideWord.x, <u32>xs);
  put<u32>(side, SideWord.y, <u32>ys);
  put<u32>(side, SideWord.teams, <u32>teams);
  put<u32>(side, SideWord.teamShift, 2);
  put<i32>(side, SideWord.teamMask, -1);
  put<u32>(side, SideWord.teamSign, 0);
  sortItems(side, items, count, spare, scratch);
  fillLeaves(0, beginTree(tree, count, spare, grid.entries), 0, tree, side, items);
  boundBranches(tree);
  memory.fill(tree.places, 0xff, grid.sorted << 2);
  for (let point = 0; point < count; point++) put<i32>(tree.places, get<i32>(tree.rows, point), point);
}

/** Makes one of a grid's trees follow a row that has moved, changed its team or been destroyed. The request has that tree's teams. */
export function followInTree(local: usize, grid: Grid, tree: Tree, row: i32): void {
  const index = <i32>((changetype<usize>(entryOfRow(grid, row)) - grid.entries) / offsetof<Entry>());
  const point = index < grid.sorted ? get<i32>(tree.places, index) : -1;
  if (point >= 0) boundAgain(tree, local + Local.request, point / LEAF_POINTS);
}

/** The same answer as `findNearest` gives, from one of the grid's trees. */
export function findNearestInTree(
  local: usize,
  grid: Grid,
  x: f32,
  y: f32,
  reach: f64,
  except: i32,
  team: i32,
  allies: bool,
  tree: Tree,
): i32 {
  const packet = local + Local.own;
  store<f32>(packet, x, Packet.x);
  store<f32>(packet, y, Packet.y);
  store<i32>(packet, team, Packet.team);
  store<i32>(packet, except, Packet.except);
  store<i32>(packet, -1, Packet.row);
  setSide(packet, local + Local.request, allies);
  setLeast(packet, 0, reach * reach);
  if (tree.levels > 0) visit<f32>(tree, packet, tree.levels - 1, 0);
  for (let index = grid.sorted; index < grid.count; index++) considerEntry(packet, entryAt(grid.entries, index));
  return load<i32>(packet, Packet.row);
}
