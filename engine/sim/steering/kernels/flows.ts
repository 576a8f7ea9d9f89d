// Finds each row's node in the flow tile that it stands on. A block that misses a tile waits, and is steered once the tile is made.
import { radiiOf } from '../../broadphase/kernels/body';
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn, gatherFour, get, put } from '../../memory/kernels/access';
import { castAtSolids } from '../../solids/kernels/rays';
import { MapWord } from '../../solids/map-layout';
import {
  FIT_SLACK,
  Flow,
  Heading,
  MOST_SPAN,
  ON_RIM,
  SECTOR_KEY_BITS,
  TileWord,
  WAYS_TO_SIDE,
} from '../../ways/layout';
import { headingOf, stepAcross, stepDown } from '../../ways/kernels/headings';
import { BLOCK_ROWS, DriveWord, GoalWord } from '../layout';
import { goalOf, nearestPlace, teamOf } from './aims';
import { columnAt, List, read, wordAt, write } from './block';

/** A flow tile's distance counts for this share of itself, less this many cells, because it is coarse. */
export const WALK_SHARE: f32 = 0.8;
export const WALK_SLACK: f32 = 1;
/** From a closed node within this many cells of its goal, a row looks whether it can go straight. */
const NEAR_CELLS = 3;
/** Past a corner, a row aims this many nodes beyond the middle of its own. */
const PAST_SIDE: f32 = 0.8;
const ENTRY_BYTES = TileWord.length * 4;

/** @inline */
export function tileOf(map: usize): v128 {
  return f32x4.splat(min(floatIn(map, MapWord.cellWidth), floatIn(map, MapWord.cellHeight)));
}

/**
 * The place on the diamond that four directions stand for: across, and then down.
 * @inline
 */
export function acrossOf(codes: v128): v128 {
  const turn = f32x4.convert_i32x4_s(i32x4.sub(codes, i32x4.splat(Heading.left)));
  return f32x4.sub(f32x4.abs(f32x4.mul(turn, f32x4.splat(1 / <f32>WAYS_TO_SIDE))), f32x4.splat(1));
}

/** @inline */
export function downOf(codes: v128, across: v128): v128 {
  const down = f32x4.sub(f32x4.splat(1), f32x4.abs(across));
  return v128.bitselect(down, f32x4.neg(down), i32x4.lt_s(codes, i32x4.splat(Heading.left)));
}

/**
 * The first entry to try for each of four keys. The constant is 2³² over the golden ratio.
 * @inline
 */
function entriesOf(drive: usize, sectors: v128, walkers: v128): v128 {
  const mixed = i32x4.mul(i32x4.add(sectors, i32x4.shl(walkers, 5)), i32x4.splat(0x9e3779b1));
  return v128.and(i32x4.shr_u(mixed, 12), v128.load32_splat(drive, DriveWord.tileMask * 4));
}

/** The address of a key's entry, or of the free one where it belongs. */
function findEntry(drive: usize, sector: i32, walker: i32): usize {
  let index = i32x4.extract_lane(entriesOf(drive, i32x4.splat(sector), i32x4.splat(walker)), 0);
  while (true) {
    const entry = addressIn(drive, DriveWord.tiles) + (index++ & addressIn(drive, DriveWord.tileMask)) * ENTRY_BYTES;
    const own = get<i32>(entry, TileWord.place);
    if (own == 0 || (own == sector && get<i32>(entry, TileWord.walker) == walker)) return entry;
  }
}

/**
 * The cells that bodies need on an axis, which has so many cells to a pixel, and so many in all.
 * @inline
 */
function spansOf(diameters: v128, perPixel: v128, lines: v128): v128 {
  const cells = f32x4.ceil(f32x4.sub(f32x4.mul(diameters, perPixel), f32x4.splat(<f32>FIT_SLACK)));
  return f32x4.pmin(f32x4.pmax(f32x4.splat(1), cells), f32x4.pmin(lines, f32x4.splat(<f32>MOST_SPAN)));
}

/**
 * The line of nodes at four places. The border stands for all beyond.
 * @inline
 */
function linesAt(places: v128, spans: v128, perPixel: v128, lines: v128): v128 {
  const line = f32x4.add(f32x4.mul(places, perPixel), f32x4.sub(f32x4.splat(1.5), f32x4.mul(spans, f32x4.splat(0.5))));
  return i32x4.trunc_sat_f32x4_u(f32x4.pmin(line, f32x4.sub(f32x4.add(lines, f32x4.splat(2)), spans)));
}

/** @inline */
function isBorder(line: v128, spans: v128, lines: v128): v128 {
  return i32x4.gt_u(i32x4.sub(line, i32x4.splat(1)), i32x4.trunc_sat_f32x4_u(f32x4.sub(lines, spans)));
}

/** Works out each row's radius, and the key of its tile. Returns whether any row has a flow. */
export function findKeys(block: usize, drive: usize, first: i32, rows: i32): bool {
  const pool = addressIn(drive, DriveWord.pool);
  const map = addressIn(drive, DriveWord.map);
  const measures = columnAt(pool, PoolWord.measure, first);
  const xs = columnAt(pool, PoolWord.x, first);
  const ys = columnAt(pool, PoolWord.y, first);
  const unit = radiiOf(pool, f32x4.splat(1));
  const perWidth = f32x4.splat(1 / floatIn(map, MapWord.cellWidth));
  const perHeight = f32x4.splat(1 / floatIn(map, MapWord.cellHeight));
  const columns = f32x4.splat(<f32>addressIn(map, MapWord.columns));
  const lines = f32x4.splat(<f32>addressIn(map, MapWord.rows));
  const small = f32x4.mul(tileOf(map), f32x4.splat(0.5));
  const bits = <i32>addressIn(drive, DriveWord.sectorBits);
  const within = i32x4.splat((1 << bits) - 1);
  let any = false;
  for (let at: usize = 0; at < <usize>(rows << 2); at += 16) {
    const radii = f32x4.mul(f32x4.abs(v128.load(measures + at)), unit);
    const flows = v128.and(read(block + at, List.flow), read(block + at, List.isChosen));
    write(block + at, List.radius, radii);
    write(block + at, List.sector, flows);
    if (!v128.any_true(flows)) continue;
    any = true;
    let spansX = f32x4.splat(1);
    let spansY = spansX;
    let walkers = i32x4.splat(0x101);
    if (v128.any_true(f32x4.gt(radii, small))) {
      spansX = spansOf(f32x4.add(radii, radii), perWidth, columns);
      spansY = spansOf(f32x4.add(radii, radii), perHeight, lines);
      walkers = i32x4.trunc_sat_f32x4_s(f32x4.add(spansX, f32x4.mul(spansY, f32x4.splat(256))));
    }
    const column = linesAt(v128.load(xs + at), spansX, perWidth, columns);
    const line = linesAt(v128.load(ys + at), spansY, perHeight, lines);
    const isOnRim = v128.or(isBorder(column, spansX, columns), isBorder(line, spansY, lines));
    const sectors = v128.or(i32x4.shr_u(column, bits), i32x4.shl(i32x4.shr_u(line, bits), SECTOR_KEY_BITS));
    const node = v128.or(i32x4.shl(v128.and(line, within), bits), v128.and(column, within));
    write(block + at, List.sector, v128.andnot(v128.or(flows, sectors), i32x4.eq(flows, i32x4.splat(0))));
    write(block + at, List.walker, v128.or(walkers, v128.and(isOnRim, i32x4.splat(ON_RIM))));
    write(block + at, List.offset, i32x4.shl(node, 2));
  }
  const words = wordAt(block, List.walker);
  for (let row = 0; addressIn(drive, DriveWord.teams) && row < rows; row++)
    put<u8>(words + 2, row * 4, <u8>(teamOf(drive, first + row) + 1));
  return any;
}

/** Writes the addresses of four rows' tiles as their codes. Returns false if one is missing. */
function findTiles(place: usize, drive: usize): bool {
  const table = addressIn(drive, DriveWord.tiles);
  const sectors = read(place, List.sector);
  const walkers = read(place, List.walker);
  const entries = i32x4.shl(entriesOf(drive, sectors, walkers), 4);
  const a = v128.load(table + i32x4.extract_lane(entries, 0));
  const b = v128.load(table + i32x4.extract_lane(entries, 1));
  const c = v128.load(table + i32x4.extract_lane(entries, 2));
  const d = v128.load(table + i32x4.extract_lane(entries, 3));
  const keysAB = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const keysCD = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
  const isFound = v128.and(
    i32x4.eq(v128.shuffle<u64>(keysAB, keysCD, 0, 2), sectors),
    i32x4.eq(v128.shuffle<u64>(keysAB, keysCD, 1, 3), walkers),
  );
  write(
    place,
    List.code,
    v128.shuffle<u64>(v128.shuffle<u32>(a, b, 2, 6, 3, 7), v128.shuffle<u32>(c, d, 2, 6, 3, 7), 0, 2),
  );
  for (let left = ~i32x4.bitmask(v128.or(isFound, i32x4.eq(sectors, i32x4.splat(0)))) & 15; left; left &= left - 1) {
    const own = place + (ctz(left) << 2);
    const entry = findEntry(drive, load<i32>(wordAt(own, List.sector)), load<i32>(wordAt(own, List.walker)));
    if (get<i32>(entry, TileWord.place) == 0) return false;
    store<i32>(wordAt(own, List.code), get<i32>(entry, TileWord.address));
  }
  return true;
}

/** Reads each row's node into its code. Returns false if a tile is missing. Neighbouring rows mostly have the same tiles. */
export function readTiles(block: usize, drive: usize, rows: i32): bool {
  let sectors = i32x4.splat(0);
  let walkers = sectors;
  let tiles = sectors;
  let hasNone = i32x4.splat(-1);
  for (let place = block; place < block + (rows << 2); place += 16) {
    if (
      v128.any_true(v128.or(v128.xor(sectors, read(place, List.sector)), v128.xor(walkers, read(place, List.walker))))
    ) {
      if (!findTiles(place, drive)) return false;
      sectors = read(place, List.sector);
      walkers = read(place, List.walker);
      tiles = read(place, List.code);
      hasNone = i32x4.eq(sectors, i32x4.splat(0));
    }
    const nodes = gatherFour(0, v128.andnot(i32x4.add(tiles, read(place, List.offset)), hasNone));
    write(place, List.code, v128.andnot(nodes, hasNone));
  }
  return true;
}

/** Keeps the keys of a block that waits. */
export function keepKeys(block: usize, drive: usize, first: i32): void {
  for (let at = 0; at < BLOCK_ROWS * 8; at += 16)
    v128.store(addressIn(drive, DriveWord.keys) + (first << 3) + at, v128.load(wordAt(block, List.sector) + at));
}

/**
 * Enters the keys that the waiting blocks miss, and lists their entries. It takes whole blocks while there is room for all that one
 * could want, marks those with 2, and returns the length of the list.
 */
export function listMissing(drive: usize, count: i32, room: i32, list: usize): i32 {
  let listed = 0;
  for (let first = 0; first < count && listed + BLOCK_ROWS <= room; first += BLOCK_ROWS) {
    if (get<u8>(addressIn(drive, DriveWord.waiting), first / BLOCK_ROWS) == 0) continue;
    put<u8>(addressIn(drive, DriveWord.waiting), first / BLOCK_ROWS, 2);
    const keys = addressIn(drive, DriveWord.keys) + (first << 3);
    for (let row = 0; row < min(count - first, BLOCK_ROWS); row++) {
      const sector = get<i32>(keys, row);
      const walker = get<i32>(keys, row + BLOCK_ROWS);
      const entry = sector ? findEntry(drive, sector, walker) : 0;
      if (!entry || get<i32>(entry, TileWord.place)) continue;
      put<i32>(entry, TileWord.place, sector);
      put<i32>(entry, TileWord.walker, walker);
      put<u32>(list, listed++, <u32>((entry - addressIn(drive, DriveWord.tiles)) / ENTRY_BYTES));
    }
  }
  return listed;
}

/**
 * The middle of the node that lies so many nodes from a row's own, on one axis.
 * @inline
 */
function middleOf(place: f32, span: i32, side: f32, nodes: i32): f32 {
  const shift = <f32>(span - 1) * 0.5;
  return (floor(place / side - shift) + <f32>nodes + 0.5 + shift) * side;
}

/** The way from the open part of a closed node: straight to a goal that is near and in sight, or to the nearest open node that is. With neither, it is cut off. */
function wayOutOfNode(local: usize, drive: usize, own: usize, x: f32, y: f32): u32 {
  const map = addressIn(drive, DriveWord.map);
  const lattices = addressIn(map, MapWord.lattices);
  const flow = load<u32>(wordAt(own, List.code));
  const walker = load<i32>(wordAt(own, List.walker));
  const team = ((walker >> 16) & 0xff) - 1;
  const walk = flow & (0xff << Flow.walkShift);
  if (<i32>walk <= NEAR_CELLS << Flow.walkShift) {
    const goal = nearestPlace(goalOf(drive, load<i32>(wordAt(own, List.order))), x, y, map);
    if (castAtSolids(local, lattices, x, y, load<f32>(goal) - x, load<f32>(goal, 4) - y, team) > 1) return 0;
  }
  let way: u32 = 0;
  let least: f32 = Infinity;
  // Ways go round a diamond, clockwise from the right, so each neighbour is half a side further on.
  for (let turn = 0; turn < 8; turn++) {
    const dx = middleOf(x, walker & 0xff, floatIn(map, MapWord.cellWidth), stepAcross(turn)) - x;
    const dy = middleOf(y, (walker >> 8) & 0xff, floatIn(map, MapWord.cellHeight), stepDown(turn)) - y;
    if (!((flow >> turn) & 1) || dx * dx + dy * dy >= least) continue;
    if (castAtSolids(local, lattices, x, y, dx, dy, team) <= 1) continue;
    least = dx * dx + dy * dy;
    way = walk | (Heading.right + (turn * WAYS_TO_SIDE) / 2);
  }
  if (!way) store<i32>(wordAt(own, List.isCutOff), -1);
  return way;
}

/** The direction to the middle of the side by which a row leaves its node. It goes on a little even from that side itself. */
function wayPastCorner(drive: usize, own: usize, x: f32, y: f32): i32 {
  const map = addressIn(drive, DriveWord.map);
  const walker = load<i32>(wordAt(own, List.walker));
  const turn = (<i32>load<u8>(wordAt(own, List.code)) - Heading.right) / WAYS_TO_SIDE;
  const width = floatIn(map, MapWord.cellWidth);
  const height = floatIn(map, MapWord.cellHeight);
  const dx =
    middleOf(x, walker & 0xff, width, 0) - x + (turn == 0 ? PAST_SIDE * width : turn == 2 ? -PAST_SIDE * width : 0);
  const dy =
    middleOf(y, (walker >> 8) & 0xff, height, 0) -
    y +
    (turn == 1 ? PAST_SIDE * height : turn == 3 ? -PAST_SIDE * height : 0);
  return headingOf(dx, dy);
}

/** Makes the place that stands in for a row's goal its aim. It rests there, even if its order is to press on. */
function aimAtStandIn(drive: usize, own: usize, x: f32, y: f32): void {
  const map = addressIn(drive, DriveWord.map);
  const flow = load<i32>(wordAt(own, List.code));
  const walker = load<i32>(wordAt(own, List.walker));
  const across = (flow << (32 - Flow.acrossShift - Flow.offsetBits)) >> (32 - Flow.offsetBits);
  const down = (flow << (32 - Flow.downShift - Flow.offsetBits)) >> (32 - Flow.offsetBits);
  store<f32>(wordAt(own, List.aimX), middleOf(x, walker & 0xff, floatIn(map, MapWord.cellWidth), across));
  store<f32>(wordAt(own, List.aimY), middleOf(y, (walker >> 8) & 0xff, floatIn(map, MapWord.cellHeight), down));
  if (!(flow & Flow.isCutOff)) return;
  store<i32>(wordAt(own, List.isCutOff), -1);
  store<f32>(wordAt(own, List.rest), floatIn(goalOf(drive, load<i32>(wordAt(own, List.order))), GoalWord.restCutOff));
}

/** Turns the nodes that `readTiles` found into directions and walks. */
export function readNodes(local: usize, block: usize, drive: usize, first: i32, rows: i32): void {
  const pool = addressIn(drive, DriveWord.pool);
  const tile = tileOf(addressIn(drive, DriveWord.map));
  for (let at: usize = 0; at < <usize>(rows << 2); at += 16) {
    const place = block + at;
    for (let odd = i32x4.bitmask(i32x4.ge_s(read(place, List.code), i32x4.splat(Flow.isTight))); odd; odd &= odd - 1) {
      const own = at + (ctz(odd) << 2);
      const x = load<f32>(columnAt(pool, PoolWord.x, first) + own);
      const y = load<f32>(columnAt(pool, PoolWord.y, first) + own);
      const flow = load<i32>(wordAt(block + own, List.code));
      if (flow & Flow.endsElsewhere) aimAtStandIn(drive, block + own, x, y);
      if (flow & Flow.isClosed)
        store<u32>(wordAt(block + own, List.code), wayOutOfNode(local, drive, block + own, x, y));
      if (flow & Flow.isTight) store<u8>(wordAt(block + own, List.code), <u8>wayPastCorner(drive, block + own, x, y));
    }
    const flows = read(place, List.code);
    const cells = f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(flows, Flow.walkShift), i32x4.splat(0xff)));
    const walk = f32x4.mul(f32x4.sub(f32x4.mul(cells, f32x4.splat(WALK_SHARE)), f32x4.splat(WALK_SLACK)), tile);
    write(place, List.code, v128.and(flows, i32x4.splat(0xff)));
    write(place, List.walk, f32x4.pmax(read(place, List.walk), walk));
  }
}
