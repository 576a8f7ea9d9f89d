// A target for each of a pool's rows, and for one point at a time in a tree that a grid keeps.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { SideWord } from '../layout';
import { COUNTER_BYTES, ITEM_BYTES, rowsAt, sortItems, storeCentres } from './curve-order';
import { entryAt, Grid } from './grid';
import { consider, Packet, setLeast, setSide, visit } from './nearest-search';
import { buildTree, Tree } from './point-tree';
import { poolOf, teamOf, teamsOf } from './side';
import { Survey } from './survey';

/**
 * Writes into `into` the handle of the nearest target within reach, or 0, for some of a survey's seekers. `firstHandle` is that
 * of the targets' slot 0 in generation 0, and each generation adds `generationStep`. An answer bounds the next packet's search.
 */
export function findNearestEach(
  first: i32,
  end: i32,
  local: usize,
  survey: Survey,
  into: usize,
  firstHandle: f64,
  generationStep: f64,
): void {
  const packet = local + Local.own;
  const tree = changetype<Tree>(survey.tree);
  const seekers = survey.seekers;
  const pool = poolOf(survey.targets);
  const slots = addressIn(pool, PoolWord.slot);
  const generations = addressIn(pool, PoolWord.generation);
  const none = i32x4.splat(-1);
  setSide(packet, survey.targets, survey.allies);
  for (let index = first, last = -1; index < end; index += 4) {
    const rows = rowsAt(survey.items, index, end);
    const lastX = get<f32>(packet + Packet.rowX, 3);
    const lastY = get<f32>(packet + Packet.rowY, 3);
    storeCentres(seekers, rows, packet + Packet.x, packet + Packet.y);
    v128.store(packet + Packet.team, teamsOf(seekers, rows));
    v128.store(packet + Packet.except, poolOf(seekers) == pool ? rows : none);
    v128.store(packet + Packet.row, none);
    for (let seeker = 0; seeker < 4; seeker++) setLeast(packet, seeker, survey.reach * survey.reach);
    for (let seeker = 0; last >= 0 && seeker < 4; seeker++) consider(packet, seeker, lastX, lastY, last);
    if (tree.levels > 0) visit(tree, packet, tree.levels - 1, 0);
    v128.store(packet + Packet.except, rows);
    for (let seeker = 0; seeker < 4; seeker++) {
      last = get<i32>(packet + Packet.row, seeker);
      const slot = last < 0 ? 0 : get<i32>(slots, last);
      const handle = last < 0 ? 0 : firstHandle + <f64>get<i32>(generations, slot) * generationStep + slot;
      put<f64>(into, get<i32>(packet + Packet.except, seeker), handle);
    }
  }
}

/** Builds a tree of a grid's sorted entries, with the teams of the side in the request. Scratch: 28 bytes a row, and 17,000. */
export function buildGridTree(local: usize, grid: Grid, tree: Tree, scratch: usize): void {
  const count = grid.sorted;
  const bytes = (count + 8) << 2;
  const xs = scratch + COUNTER_BYTES;
  const ys = xs + bytes;
  const teams = ys + bytes;
  const items = teams + bytes;
  const spare = items + bytes * (ITEM_BYTES / 4);
  for (let index = 0; index < count; index++) {
    const entry = entryAt(grid.entries, index);
    put<f32>(xs, index, entry.x);
    put<f32>(ys, index, entry.y);
    put<i32>(teams, index, teamOf(local + Local.request, entry.row));
    put<u64>(items, index, (<u64>index) << 32);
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
  buildTree(tree, side, items, count, spare, grid.entries);
}

/** The same answer as `findNearest` gives, from the grid's tree. */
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
  v128.store(packet + Packet.x, f32x4(x, Infinity, Infinity, Infinity));
  v128.store(packet + Packet.y, f32x4.splat(y));
  // With a bound of 0, and endlessly far away, the other three seekers ask for nothing.
  v128.store(packet + Packet.bound, f32x4.splat(0));
  store<i32>(packet, team, Packet.team);
  store<i32>(packet, except, Packet.except);
  store<i32>(packet, -1, Packet.row);
  setSide(packet, local + Local.request, allies);
  setLeast(packet, 0, reach * reach);
  if (tree.levels > 0) visit(tree, packet, tree.levels - 1, 0);
  for (let index = grid.sorted; index < grid.count; index++) {
    const entry = entryAt(grid.entries, index);
    consider(packet, 0, entry.x, entry.y, entry.row);
  }
  return load<i32>(packet, Packet.row);
}
