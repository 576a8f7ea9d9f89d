// A peer in AssemblyScript: bodies against tiles that are boxes, by swept boxes with the axes taken in turn. It is the engine's own
// kernel from before it had slopes, with what it used of the rest.

enum PoolWord {
  x,
  y,
  previousX,
  previousY,
  vx,
  vy,
  measure,
  slot,
  bodyRadius,
  bodyHalfWidth,
  bodyHalfHeight,
  bodyX,
  bodyY,
}
enum MapWord {
  solids,
  boxes,
  columns,
  rows,
  cellWidth,
  cellHeight,
}

/** @inline */
function addressIn(descriptor: usize, word: i32): usize {
  return <usize>load<u32>(descriptor + ((<usize>word) << 2));
}

/** @inline */
function floatIn(descriptor: usize, word: i32): f32 {
  return load<f32>(descriptor + ((<usize>word) << 2));
}

/** @inline */
function get<T>(column: usize, row: i32): T {
  return load<T>(column + ((<usize>row) << alignof<T>()));
}

/** @inline */
function put<T>(column: usize, row: i32, value: T): void {
  store<T>(column + ((<usize>row) << alignof<T>()), value);
}

/**
 * A box with rounded corners, and its movement. A circle has only a radius, and a box has none.
 * @unmanaged
 */
class Shape {
  /** The centre at the start of the movement. */
  x: f64 = 0;
  y: f64 = 0;
  moveX: f64 = 0;
  moveY: f64 = 0;
  halfWidth: f64 = 0;
  halfHeight: f64 = 0;
  radius: f64 = 0;
}

/**
 * Half the side of the square around a body whose measure is 1.
 * @inline
 */
function unitExtent(pool: usize): f32 {
  const half = max(floatIn(pool, PoolWord.bodyHalfWidth), floatIn(pool, PoolWord.bodyHalfHeight));
  return half + floatIn(pool, PoolWord.bodyRadius);
}

/** @inline */
function setLengths(shape: Shape, pool: usize, measure: f64): void {
  shape.halfWidth = measure * floatIn(pool, PoolWord.bodyHalfWidth);
  shape.halfHeight = measure * floatIn(pool, PoolWord.bodyHalfHeight);
  shape.radius = measure * floatIn(pool, PoolWord.bodyRadius);
}

/**
 * Reads a row's body where it stands or, when `swept`, where it stood as the tick began, with its movement since.
 * @inline
 */
function readShape(shape: Shape, pool: usize, row: i32, swept: bool): void {
  const measure = <f64>get<f32>(addressIn(pool, PoolWord.measure), row);
  const x = <f64>get<f32>(addressIn(pool, PoolWord.x), row);
  const y = <f64>get<f32>(addressIn(pool, PoolWord.y), row);
  const startX = swept ? <f64>get<f32>(addressIn(pool, PoolWord.previousX), row) : x;
  const startY = swept ? <f64>get<f32>(addressIn(pool, PoolWord.previousY), row) : y;
  shape.x = startX + measure * floatIn(pool, PoolWord.bodyX);
  shape.y = startY + measure * floatIn(pool, PoolWord.bodyY);
  shape.moveX = x - startX;
  shape.moveY = y - startY;
  setLengths(shape, pool, abs(measure));
}

/**
 * Moves a row so that its body's centre is at a point.
 * @inline
 */
function placeBody(pool: usize, row: i32, x: f64, y: f64): void {
  const measure = <f64>get<f32>(addressIn(pool, PoolWord.measure), row);
  put<f32>(addressIn(pool, PoolWord.x), row, <f32>(x - measure * floatIn(pool, PoolWord.bodyX)));
  put<f32>(addressIn(pool, PoolWord.y), row, <f32>(y - measure * floatIn(pool, PoolWord.bodyY)));
}

/**
 * The x of four bodies' centres, for four entities' x and measures.
 * @inline
 */
function centresAcross(pool: usize, x: v128, measures: v128): v128 {
  return f32x4.add(x, f32x4.mul(measures, f32x4.splat(floatIn(pool, PoolWord.bodyX))));
}

/** @inline */
function centresDown(pool: usize, y: v128, measures: v128): v128 {
  return f32x4.add(y, f32x4.mul(measures, f32x4.splat(floatIn(pool, PoolWord.bodyY))));
}

/**
 * Half the side of the square around each of four bodies.
 * @inline
 */
function extentsOf(pool: usize, measures: v128): v128 {
  return f32x4.mul(f32x4.abs(measures), f32x4.splat(unitExtent(pool)));
}

/** How many cells away a body that is inside a wall looks for room. */
const SEARCH_CELLS = 24;
/** Times a 32-bit hash, this is the share by which a body slips less than fully: up to about 0.7. */
const SLIP_SPREAD: f64 = 1.6e-10;

/** @inline */
function lineAt(place: f64, size: f64, lines: i32): i32 {
  return <i32>min(max(floor(place / size), -1), <f64>lines);
}

/** The gap that a body keeps from a wall: more than its position is rounded by, which is 2⁻²² of it at most. */
function skinAt(place: f64): f64 {
  return 0.002 + abs(place) * 2.4e-7;
}

/** How much of a movement along one axis is free. With no movement: NaN if the body is in a wall, and else 0. */
function freeWay(body: Shape, map: usize, dx: f64, dy: f64): f64 {
  const width = <f64>floatIn(map, MapWord.cellWidth);
  const height = <f64>floatIn(map, MapWord.cellHeight);
  const columns = <i32>addressIn(map, MapWord.columns);
  const rows = <i32>addressIn(map, MapWord.rows);
  const left = max(lineAt(body.x - body.halfWidth + min(dx, 0), width, columns), 0);
  const right = min(lineAt(body.x + body.halfWidth + max(dx, 0), width, columns), columns - 1);
  const bottom = min(lineAt(body.y + body.halfHeight + max(dy, 0), height, rows), rows - 1);
  let free = abs(dx + dy);
  for (let row = max(lineAt(body.y - body.halfHeight + min(dy, 0), height, rows), 0); row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const solid = get<u8>(addressIn(map, MapWord.solids), row * columns + column);
      if (solid == 0) continue;
      const box = addressIn(map, MapWord.boxes) + ((<usize>solid) << 4);
      const toLeft = (<f64>floatIn(box, 0) + column) * width - body.x - body.halfWidth;
      const toTop = (<f64>floatIn(box, 1) + row) * height - body.y - body.halfHeight;
      const toRight = body.x - body.halfWidth - (<f64>floatIn(box, 2) + column) * width;
      const toBottom = body.y - body.halfHeight - (<f64>floatIn(box, 3) + row) * height;
      const isAbreast = dx == 0 ? toLeft < 0 && toRight < 0 : toTop < 0 && toBottom < 0;
      if (!isAbreast) continue;
      if (dx == 0 && dy == 0 && toTop < 0 && toBottom < 0) return NaN;
      const gap = dx > 0 ? toLeft : dx < 0 ? toRight : dy > 0 ? toTop : toBottom;
      if (gap >= 0 && gap < free + skinAt(body.x + body.y))
        free = min(free, max(gap - skinAt(dx == 0 ? body.y : body.x), 0));
    }
  }
  return free;
}

/** Moves a body that began inside a wall to the nearest room along an axis, in strides from a 64th to a quarter of a cell. */
function leaveWall(body: Shape, map: usize): void {
  const x = body.x;
  const y = body.y;
  const cell = <f64>min(floatIn(map, MapWord.cellWidth), floatIn(map, MapWord.cellHeight));
  for (let reach = cell / 64; reach < cell * SEARCH_CELLS; reach += min(reach, cell / 4)) {
    for (let way = 0; way < 4; way++) {
      body.x = x + (way == 0 ? reach : way == 1 ? -reach : 0);
      body.y = y + (way == 2 ? -reach : way == 3 ? reach : 0);
      if (freeWay(body, map, 0, 0) == 0) return;
    }
  }
  body.x = x;
  body.y = y;
}

/** Which way a circle slips round a corner that stops a movement along one axis: −1 or 1, or 0 if its middle is stopped too. */
function slipOf(body: Shape, map: usize, dx: f64, dy: f64): f64 {
  const x = body.x;
  const y = body.y;
  const half = body.halfWidth;
  let slip: f64 = 0;
  for (let way: f64 = -1; way <= 1; way += 2) {
    // The half of it on that side.
    body.x = dx == 0 ? x + (way * half) / 2 : x;
    body.y = dx == 0 ? y : y + (way * half) / 2;
    body.halfWidth = dx == 0 ? half / 2 : half;
    body.halfHeight = dx == 0 ? half : half / 2;
    if (freeWay(body, map, dx, dy) == abs(dx + dy)) slip = way;
  }
  body.x = x;
  body.y = y;
  body.halfWidth = body.halfHeight = half;
  return slip;
}

/**
 * Goes as far as it can along one axis, and slips by the share `slips` of the rest. It slips more against its own `slant`, which is
 * its speed on the other axis for each unit on this one. Returns whether a wall stopped it.
 */
function advance(body: Shape, map: usize, dx: f64, dy: f64, slips: f64, slant: f64): bool {
  if (dx + dy == 0) return false;
  const free = freeWay(body, map, dx, dy);
  const lost = abs(dx + dy) - free;
  body.x += dx == 0 ? 0 : copysign(free, dx);
  body.y += dx == 0 ? copysign(free, dy) : 0;
  if (lost == 0 || slips == 0) return lost > 0;
  const way = slipOf(body, map, dx == 0 ? 0 : copysign(lost, dx), dx == 0 ? copysign(lost, dy) : 0);
  const share = way * slant < 0 ? slips + (1 - slips) * min(abs(slant), 1) : slips;
  const slip = way * min(lost, body.halfWidth) * share;
  advance(body, map, dx == 0 ? slip : 0, dx == 0 ? 0 : slip, 0, 0);
  return way == 0;
}

/** While a body is moved, its half width and half height take in its radius. */
function slide(body: Shape, pool: usize, row: i32, map: usize): void {
  readShape(body, pool, row, true);
  const radius = body.radius;
  body.halfWidth += radius;
  body.halfHeight += radius;
  const dx = body.moveX;
  const dy = body.moveY;
  if (!isFinite(dx + dy + body.halfWidth)) return;
  if (isNaN(freeWay(body, map, 0, 0))) leaveWall(body, map);
  const vx = addressIn(pool, PoolWord.vx);
  const vy = addressIn(pool, PoolWord.vy);
  // No two slip alike, or a pair that reaches a narrow gap together would wedge in it.
  const slips = radius > 0 ? 1 - <f64>(get<u32>(addressIn(pool, PoolWord.slot), row) * 0x9e3779b1) * SLIP_SPREAD : 0;
  const speedX = <f64>get<f32>(vx, row);
  const speedY = <f64>get<f32>(vy, row);
  if (advance(body, map, dx, 0, slips, speedY / abs(speedX)) && dx * speedX > 0) put<f32>(vx, row, 0);
  if (advance(body, map, 0, dy, slips, speedX / abs(speedY)) && dy * speedY > 0) put<f32>(vy, row, 0);
  placeBody(pool, row, body.x, body.y);
}

/** @inline */
function linesOf(places: v128, perPixel: v128, last: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(f32x4.mul(places, perPixel), f32x4.splat(0)), last));
}

/** @inline */
function anySolid(solids: usize, cell: i32, across: i32, down: i32): u32 {
  return (
    get<u8>(solids, cell) |
    get<u8>(solids, cell + across) |
    get<u8>(solids, cell + down) |
    get<u8>(solids, cell + across + down)
  );
}

/** A body that stays this many pixels from every solid cell needs no exact test. */
const CLEARANCE: f32 = 0.1;

/** Most bodies' whole way lies within two cells by two that are free, which is found for four at a time. */
export function stopAtWalls(firstRow: i32, end: i32, local: usize, pool: usize, map: usize): void {
  // For four bodies: the first cell under each, the steps to its other cells, and whether it covers more than those.
  const corners = local;
  const body = changetype<Shape>(corners + 64);
  const solids = addressIn(map, MapWord.solids);
  const columns = <i32>addressIn(map, MapWord.columns);
  const perWidth = f32x4.splat(1 / floatIn(map, MapWord.cellWidth));
  const perHeight = f32x4.splat(1 / floatIn(map, MapWord.cellHeight));
  const lastColumn = f32x4.splat(<f32>(columns - 1));
  const lastRow = f32x4.splat(<f32>(<i32>addressIn(map, MapWord.rows) - 1));
  for (let first = firstRow; first < end; first += 4) {
    const at = <usize>(first << 2);
    const measures = v128.load(addressIn(pool, PoolWord.measure) + at);
    const reach = f32x4.add(extentsOf(pool, measures), f32x4.splat(CLEARANCE));
    const x = centresAcross(pool, v128.load(addressIn(pool, PoolWord.x) + at), measures);
    const y = centresDown(pool, v128.load(addressIn(pool, PoolWord.y) + at), measures);
    const fromX = centresAcross(pool, v128.load(addressIn(pool, PoolWord.previousX) + at), measures);
    const fromY = centresDown(pool, v128.load(addressIn(pool, PoolWord.previousY) + at), measures);
    const left = linesOf(f32x4.sub(f32x4.pmin(x, fromX), reach), perWidth, lastColumn);
    const top = linesOf(f32x4.sub(f32x4.pmin(y, fromY), reach), perHeight, lastRow);
    const across = i32x4.sub(linesOf(f32x4.add(f32x4.pmax(x, fromX), reach), perWidth, lastColumn), left);
    const down = i32x4.sub(linesOf(f32x4.add(f32x4.pmax(y, fromY), reach), perHeight, lastRow), top);
    v128.store(corners, i32x4.add(i32x4.mul(top, i32x4.splat(columns)), left));
    v128.store(corners, across, 16);
    v128.store(corners, i32x4.mul(down, i32x4.splat(columns)), 32);
    v128.store(corners, i32x4.shr_u(v128.or(across, down), 1), 48);
    for (let lane = 0, lanes = min(4, end - first); lane < lanes; lane++) {
      const own = corners + (lane << 2);
      if (load<u32>(own, 48) | anySolid(solids, load<i32>(own), load<i32>(own, 16), load<i32>(own, 32)))
        slide(body, pool, first + lane, map);
    }
  }
}
