// Steering behaviours after Reynolds: seek with arrival, flee and flock. They change velocities, and leave moving to `move`.
// Seeking also reads a density grid, so that a crowd stops pressing where it is already full.
import { radiiOf } from '../../collision/kernels/body';
import { gatherInLevel } from '../../collision/kernels/gather';
import { entryAt, Grid, levelOf } from '../../collision/kernels/grid';
import { MAX_NEIGHBOURS } from '../../collision/layout';
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { MapWord } from '../../tiles/layout';
import { CROWDING_BITS, CROWDING_BYTES } from '../layout';

/** @unmanaged */
class SteeringGoal {
  x: f32 = 0;
  y: f32 = 0;
  /** The speed in pixels a second, times the column at `speeds` if there is one. Below 0 it flees. */
  speed: f32 = 0;
  speeds: usize = 0;
  /** The share of the way to the wanted velocity that one tick goes. */
  blend: f32 = 0;
  /** Entities further than this from the point are left alone. */
  reach: f32 = 0;
}

const goal = changetype<SteeringGoal>(memory.data(offsetof<SteeringGoal>()));

/** A cell's crowding is the share of it that bodies cover, in this many parts. */
const PARTS: f32 = 1024;
/** The drive begins to fall at the first share, and is gone at the second. Circles at rest can cover about 0.84. */
const ROOMY: f32 = 0.34;
const FULL: f32 = 0.58;
/** A body whose radius is this share of a cell fills the cell by itself, so it takes no notice of crowding. */
const GIANT: f32 = 0.4;
/** The most speed for each pixel of distance, over the blend. A quarter of 60 ticks a second damps the arrival critically. */
const ARRIVAL: f32 = 15;
/** The length of a direction in a flow field, which is two signed bytes. */
const FLOW_LENGTH: f32 = 127;
/** A vector is divided by at least this length, so that one of no length has no direction. */
const LEAST_LENGTH: f32 = 0.001;
/** A speed below this many pixels a second is none. */
const STILL: f32 = 1e-4;

export function setSteeringGoal(x: f32, y: f32, speed: f32, speeds: usize, blend: f32, reach: f32): void {
  goal.x = x;
  goal.y = y;
  goal.speed = speed;
  goal.speeds = speeds;
  goal.blend = blend;
  goal.reach = reach;
}

/** @inline */
function wrappedCells(x: v128, y: v128, perPixel: v128): v128 {
  const mask = i32x4.splat((1 << CROWDING_BITS) - 1);
  const column = v128.and(i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(x, perPixel))), mask);
  const row = v128.and(i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(y, perPixel))), mask);
  return v128.or(i32x4.shl(row, CROWDING_BITS), column);
}

/**
 * The 16-bit values at four places of a table.
 * @inline
 */
function lookUp(table: usize, places: v128): v128 {
  return i32x4(
    get<u16>(table, i32x4.extract_lane(places, 0)),
    get<u16>(table, i32x4.extract_lane(places, 1)),
    get<u16>(table, i32x4.extract_lane(places, 2)),
    get<u16>(table, i32x4.extract_lane(places, 3)),
  );
}

/** For four rows: the cell of each, and the parts of it that its body covers. */
const deposits = memory.data(32, 16);

function measureCrowding(pool: usize, count: i32, cell: f32, table: usize): void {
  memory.fill(table, 0, CROWDING_BYTES);
  const perPixel = f32x4.splat(1 / cell);
  const perSquare = f32x4.splat((<f32>Math.PI * PARTS) / (cell * cell));
  for (let first = 0; first < count; first += 4) {
    const at = <usize>(first << 2);
    const radii = radiiOf(pool, v128.load(addressIn(pool, PoolWord.measure) + at));
    v128.store(
      deposits,
      wrappedCells(v128.load(addressIn(pool, PoolWord.x) + at), v128.load(addressIn(pool, PoolWord.y) + at), perPixel),
    );
    v128.store(
      deposits,
      i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.mul(f32x4.mul(radii, radii), perSquare), f32x4.splat(PARTS))),
      16,
    );
    for (let lane = 0, lanes = min(4, count - first); lane < lanes; lane++) {
      const place = get<i32>(deposits, lane);
      put<u16>(table, place, <u16>min<u32>(<u32>get<u16>(table, place) + get<u32>(deposits + 16, lane), 0xffff));
    }
  }
}

/**
 * Turns each row's velocity towards the goal's point, or along `flow`: two signed bytes for each cell of `map`, both 0 where
 * the way is straight. With a `cell` above 0, a row's drive falls as the cell ahead of it fills. Scratch: 512 kB.
 */
export function steer(pool: usize, count: i32, map: usize, flow: usize, cell: f32, scratch: usize): void {
  if (cell > 0) measureCrowding(pool, count, cell, scratch);
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const perWidth = f32x4.splat(1 / floatIn(map, MapWord.cellWidth));
  const perHeight = f32x4.splat(1 / floatIn(map, MapWord.cellHeight));
  const perPixel = f32x4.splat(1 / cell);
  const vx = addressIn(pool, PoolWord.vx);
  const vy = addressIn(pool, PoolWord.vy);
  for (let at: usize = 0; at < <usize>(count << 2); at += 16) {
    const x = v128.load(addressIn(pool, PoolWord.x) + at);
    const y = v128.load(addressIn(pool, PoolWord.y) + at);
    let wayX = f32x4.sub(f32x4.splat(goal.x), x);
    let wayY = f32x4.sub(f32x4.splat(goal.y), y);
    const distance = f32x4.sqrt(f32x4.add(f32x4.mul(wayX, wayX), f32x4.mul(wayY, wayY)));
    const perLength = f32x4.div(one, f32x4.pmax(distance, f32x4.splat(LEAST_LENGTH)));
    wayX = f32x4.mul(wayX, perLength);
    wayY = f32x4.mul(wayY, perLength);
    if (flow) {
      const columns = <i32>addressIn(map, MapWord.columns);
      const column = i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(x, perWidth)));
      const row = i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(y, perHeight)));
      const isOnMap = v128.and(
        i32x4.lt_u(column, i32x4.splat(columns)),
        i32x4.lt_u(row, i32x4.splat(<i32>addressIn(map, MapWord.rows))),
      );
      const ways = v128.and(
        lookUp(flow, v128.and(i32x4.add(i32x4.mul(row, i32x4.splat(columns)), column), isOnMap)),
        isOnMap,
      );
      const isStraight = i32x4.eq(ways, zero);
      const unit = f32x4.splat(1.0 / FLOW_LENGTH);
      wayX = v128.bitselect(
        wayX,
        f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(ways, 24), 24)), unit),
        isStraight,
      );
      wayY = v128.bitselect(
        wayY,
        f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(ways, 16), 24)), unit),
        isStraight,
      );
    }
    let speed = f32x4.splat(goal.speed);
    if (goal.speeds) speed = f32x4.mul(speed, v128.load(goal.speeds + at));
    // One that has arrived stops, and does not swing to and fro across the point.
    speed = f32x4.pmin(speed, f32x4.mul(distance, f32x4.splat(goal.blend * ARRIVAL)));
    if (cell > 0) {
      const ahead = f32x4.splat(copysign(cell, goal.speed));
      const cells = wrappedCells(f32x4.add(x, f32x4.mul(wayX, ahead)), f32x4.add(y, f32x4.mul(wayY, ahead)), perPixel);
      const room = f32x4.sub(f32x4.splat(FULL * PARTS), f32x4.convert_i32x4_s(lookUp(scratch, cells)));
      const drive = f32x4.pmin(f32x4.pmax(f32x4.mul(room, f32x4.splat(1 / ((FULL - ROOMY) * PARTS))), zero), one);
      const isGiant = f32x4.ge(
        radiiOf(pool, v128.load(addressIn(pool, PoolWord.measure) + at)),
        f32x4.splat(cell * GIANT),
      );
      speed = f32x4.mul(speed, v128.bitselect(one, drive, isGiant));
    }
    const blend = v128.and(f32x4.splat(goal.blend), f32x4.le(distance, f32x4.splat(goal.reach)));
    v128.store(vx + at, approach(v128.load(vx + at), f32x4.mul(wayX, speed), blend));
    v128.store(vy + at, approach(v128.load(vy + at), f32x4.mul(wayY, speed), blend));
  }
}

/**
 * What is nearly still becomes still, because arithmetic on the tiniest floats is very slow on some processors.
 * @inline
 */
function approach(value: v128, wanted: v128, share: v128): v128 {
  const next = f32x4.add(value, f32x4.mul(f32x4.sub(wanted, value), share));
  return v128.andnot(next, f32x4.lt(f32x4.abs(next), f32x4.splat(STILL)));
}

/** Turns each row towards its neighbours' heading and centre, at the goal's speed. Scratch: 12 bytes a row. */
export function flock(pool: usize, grid: Grid, radius: f32, align: f32, cohere: f32, scratch: usize): void {
  const vx = addressIn(pool, PoolWord.vx);
  const vy = addressIn(pool, PoolWord.vy);
  const found = scratch + (grid.count << 3);
  for (let index = 0; index < grid.count; index++) {
    const own = entryAt(grid.entries, index);
    const speed = goal.speed * (goal.speeds ? get<f32>(goal.speeds, own.row) : 1);
    let wayX: f32 = 0;
    let wayY: f32 = 0;
    let neighbours: f32 = 0;
    for (let level = 0; level < grid.levels; level++) {
      for (
        let at = gatherInLevel(grid, levelOf(grid, level), own.x, own.y, radius, MAX_NEIGHBOURS, found) - 1;
        at >= 0;
        at--
      ) {
        const other = entryAt(grid.entries, get<i32>(found, at));
        const dx = other.x - own.x;
        const dy = other.y - own.y;
        if (other.row == own.row || dx * dx + dy * dy > radius * radius) continue;
        wayX += get<f32>(vx, other.row) * align + (dx / radius) * speed * cohere;
        wayY += get<f32>(vy, other.row) * align + (dy / radius) * speed * cohere;
        neighbours += 1;
      }
    }
    wayX = get<f32>(vx, own.row) + wayX / max(neighbours, 1);
    wayY = get<f32>(vy, own.row) + wayY / max(neighbours, 1);
    const scale = speed / max<f32>(sqrt(wayX * wayX + wayY * wayY), LEAST_LENGTH);
    put<f32>(scratch, own.row * 2, wayX * scale);
    put<f32>(scratch, own.row * 2 + 1, wayY * scale);
  }
  for (let row = 0; row < grid.count; row++) {
    put<f32>(vx, row, get<f32>(vx, row) + (get<f32>(scratch, row * 2) - get<f32>(vx, row)) * goal.blend);
    put<f32>(vy, row, get<f32>(vy, row) + (get<f32>(scratch, row * 2 + 1) - get<f32>(vy, row)) * goal.blend);
  }
}
