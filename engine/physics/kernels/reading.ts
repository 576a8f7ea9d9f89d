// Reads a step's bodies from their entities' columns, so that whatever the game has written there counts.
import { addressIn, floatIn, get, PoolWord, readShape, RowFlag, Shape, SLOT_BITS } from '../../kernels/index';
import { BODY_BYTES, BodyProperty, BodyType, HullValue, KindWord, PlanWord } from '../layout';
import { aheadOf, Body, BodyFlag, typeOf, unsortedAt, Vector, vectorOf } from './body';
import { kindListedAt } from './listing';
import { countIn, MARGIN, Own, propertyIn, read, rowIn } from './plan';
import { turned, withinHalfTurn, wOf, xOf, yOf, zOf } from './vectors';

/** A body that shrinks to nothing keeps this half width in pixels, and so some mass. */
const LEAST_HALF: f32 = 0.05;

/** @inline */
function propertyOf(kind: usize, property: BodyProperty, row: i32): f32 {
  return propertyIn(kind, KindWord.properties, property, row);
}

/**
 * A body's measures are its area, its inertia for each unit of mass, its inner radius and its reach.
 * @inline
 */
function measuresOfCircle(given: f32): v128 {
  const radius = max(given, LEAST_HALF);
  return f32x4(radius * radius * Mathf.PI, radius * radius * 0.5, radius, radius);
}

/**
 * This and the next write a body's axis, offset and size, and give its measures.
 * @inline
 */
function readOwnShape(body: Body, shape: Shape, pool: usize, row: i32, x: f32, y: f32, isRound: bool): v128 {
  readShape(shape, pool, row, false);
  body.offsetX = <f32>(shape.x - x);
  body.offsetY = <f32>(shape.y - y);
  body.axisX = <f32>shape.axisX;
  body.axisY = <f32>shape.axisY;
  if (isRound) return measuresOfCircle(<f32>shape.radius);
  const halfWidth = (body.halfWidth = max(<f32>shape.halfWidth, LEAST_HALF));
  const halfHeight = (body.halfHeight = max(<f32>shape.halfHeight, LEAST_HALF));
  const square = halfWidth * halfWidth + halfHeight * halfHeight;
  return f32x4(halfWidth * halfHeight * 4, square / 3, min(halfWidth, halfHeight), sqrt(square));
}

/** A flip down is a flip across and half a turn. */
function readParts(body: Body, kind: usize, pool: usize, row: i32, angle: f32): v128 {
  const size = max(abs(read<f32>(pool, PoolWord.measure, row)) * floatIn(pool, PoolWord.sizeScale), LEAST_HALF * 2);
  const isUpended = read<u8>(pool, PoolWord.flipY, row) != 0;
  const isMirrored = (read<u8>(pool, PoolWord.flipX, row) != 0) != isUpended;
  const axis = turned(isUpended ? -1 : 1, 0, angle);
  const across = (body.axisX = xOf(axis)) * size;
  const down = (body.axisY = yOf(axis)) * size;
  const x = isMirrored ? -floatIn(kind, KindWord.centreX) : floatIn(kind, KindWord.centreX);
  const y = floatIn(kind, KindWord.centreY);
  const parts =
    addressIn(kind, KindWord.parts) + (isMirrored ? countIn(kind, KindWord.partCount) : 0) * HullValue.length * 4;
  const middleX = floatIn(parts, HullValue.middleX);
  const middleY = floatIn(parts, HullValue.middleY);
  body.offsetX = x * across - y * down;
  body.offsetY = x * down + y * across;
  body.coreX = middleX * across - middleY * down;
  body.coreY = middleX * down + middleY * across;
  body.parts = parts;
  body.halfWidth = size;
  return f32x4.mul(v128.load(kind + KindWord.area * 4), f32x4(size * size, size * size, size, size));
}

/** One that the game moves begins where it stood as the tick began. Whatever has moved it since counts as a velocity. */
function readGivenMotion(body: Body, dt: f32, pool: usize, row: i32): void {
  if (typeOf(body.kind) == BodyType.fixed) body.vx = body.vy = 0;
  if (typeOf(body.kind) == BodyType.fixed || read<u8>(pool, PoolWord.flags, row) & RowFlag.fresh) return;
  const dx = read<f32>(pool, PoolWord.x, row) - read<f32>(pool, PoolWord.previousX, row);
  const dy = read<f32>(pool, PoolWord.y, row) - read<f32>(pool, PoolWord.previousY, row);
  body.x -= dx;
  body.y -= dy;
  if (typeOf(body.kind) == BodyType.walker) return;
  const turn = withinHalfTurn(body.angle - read<f32>(pool, PoolWord.previousAngle, row));
  const axis = turned(body.axisX, body.axisY, -turn);
  const offset = turned(body.offsetX, body.offsetY, -turn);
  // It turns about its entity's place, as a paddle does.
  const swing = turned(xOf(offset), yOf(offset), turn + body.spin * dt);
  body.x += xOf(offset) - body.offsetX;
  body.y += yOf(offset) - body.offsetY;
  body.vx += (dx + xOf(swing) - xOf(offset)) / dt;
  body.vy += (dy + yOf(swing) - yOf(offset)) / dt;
  body.spin += turn / dt;
  body.angle -= turn;
  body.axisX = xOf(axis);
  body.axisY = yOf(axis);
  body.offsetX = xOf(offset);
  body.offsetY = yOf(offset);
}

/**
 * The box around a body, with half the margin, and with up to `most` pixels of its way in this tick.
 * @inline
 */
function boxOf(body: Body, isBox: bool, dt: f32, most: f32): v128 {
  const pose = vectorOf(body, Vector.pose);
  const motion = vectorOf(body, Vector.motion);
  let halfX = wOf(motion);
  let halfY = halfX;
  if (isBox) {
    const size = vectorOf(body, Vector.size);
    const turn = abs(zOf(motion)) * dt * wOf(motion);
    halfX = min(abs(zOf(pose)) * xOf(size) + abs(wOf(pose)) * yOf(size) + turn, halfX);
    halfY = min(abs(wOf(pose)) * xOf(size) + abs(zOf(pose)) * yOf(size) + turn, halfY);
  }
  const box = f32x4.sub(v128.shuffle<u64>(pose, f32x4.neg(pose), 0, 2), f32x4(halfX, halfY, halfX, halfY));
  return f32x4.sub(f32x4.add(box, aheadOf(motion, dt, most)), f32x4.splat(MARGIN / 2));
}

/** The density, the root of the friction, the rolling resistance and the bounce. */
function materialOf(kind: usize, row: i32): v128 {
  return f32x4(
    propertyOf(kind, BodyProperty.density, row),
    sqrt(propertyOf(kind, BodyProperty.friction, row)),
    propertyOf(kind, BodyProperty.rollingResistance, row),
    propertyOf(kind, BodyProperty.bounce, row),
  );
}

/** The gravity of a substep, and the shares of a velocity and of a spin that a substep keeps. */
function pullOf(plan: usize, kind: usize, row: i32): v128 {
  const h = floatIn(plan, PlanWord.substep);
  const share = propertyOf(kind, BodyProperty.gravityScale, row) * h;
  return f32x4(
    floatIn(plan, PlanWord.gravityX) * share,
    floatIn(plan, PlanWord.gravityY) * share,
    1 / (1 + h * max<f32>(propertyOf(kind, BodyProperty.damping, row), 0)),
    1 / (1 + h * max<f32>(propertyOf(kind, BodyProperty.spinDamping, row), 0)),
  );
}

/** Reads the rows of some entries of one kind into `out`, with their boxes and their pulls. Returns how many are faulty. */
function readRun(
  local: usize,
  plan: usize,
  kind: usize,
  entries: usize,
  count: i32,
  out: usize,
  boxes: usize,
  pulls: usize,
): i32 {
  const pool = addressIn(kind, KindWord.pool);
  const type = typeOf(kind);
  const isScenery = type >= BodyType.kinematic;
  const dt = floatIn(plan, PlanWord.dt);
  const unitRadius = floatIn(pool, PoolWord.bodyRadius);
  const form = addressIn(kind, KindWord.parts) ? 0 : unitRadius > 0 ? BodyFlag.isRound : BodyFlag.isBox;
  const isCentred = form == BodyFlag.isRound && countIn(pool, PoolWord.bodyFlags) == 0;
  const goesFar = isScenery || countIn(pool, PoolWord.fast) != 0;
  const kindFlags = form | (countIn(kind, KindWord.meetsGround) ? BodyFlag.meetsGround : 0);
  const varies = countIn(kind, KindWord.varies) != 0;
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const vxs = addressIn(pool, PoolWord.vx);
  const vys = addressIn(pool, PoolWord.vy);
  const angles = addressIn(pool, PoolWord.angle);
  const sizes = addressIn(pool, PoolWord.measure);
  const slots = addressIn(pool, PoolWord.slot);
  const spins = addressIn(kind, KindWord.spin);
  const firstContacts = addressIn(kind, KindWord.firstContact);
  const id = countIn(pool, PoolWord.id) << SLOT_BITS;
  const bit = countIn(kind, KindWord.bit);
  let material = f32x4.splat(0);
  let pull = material;
  let group: f32 = 0;
  let turns = false;
  let isInRange = false;
  let faulty = 0;
  for (let number = 0; number < count; number++) {
    const row = rowIn(get<i32>(entries, number));
    const at = out + number * BODY_BYTES;
    const body = changetype<Body>(at);
    if (number == 0 || varies) {
      material = materialOf(kind, row);
      pull = pullOf(plan, kind, row);
      group = propertyOf(kind, BodyProperty.group, row);
      turns = type == BodyType.dynamic && propertyOf(kind, BodyProperty.fixedAngle, row) == 0;
      isInRange = xOf(material) > 0 && i32x4.all_true(f32x4.ge(material, f32x4.splat(0)));
      isInRange =
        isInRange &&
        isFinite(
          xOf(material) + yOf(material) + zOf(material) + wOf(material) + xOf(pull) + yOf(pull) + zOf(pull) + wOf(pull),
        );
    }
    const x = get<f32>(xs, row);
    const y = get<f32>(ys, row);
    const angle = get<f32>(angles, row);
    let measures: v128;
    v128.store(at + Vector.core, f32x4(0, 0, wOf(material), 0));
    if (isCentred) {
      measures = measuresOfCircle(abs(get<f32>(sizes, row)) * unitRadius);
      v128.store(at + Vector.pose, f32x4(x, y, 1, 0));
      v128.store(at + Vector.offset, f32x4(0, 0, angle, zOf(measures)));
      v128.store(at + Vector.size, f32x4(0, 0, group, zOf(measures)));
    } else {
      const shape = changetype<Shape>(local + Own.shape);
      measures = form
        ? readOwnShape(body, shape, pool, row, x, y, form == BodyFlag.isRound)
        : readParts(body, kind, pool, row, angle);
      body.x = x + body.offsetX;
      body.y = y + body.offsetY;
      body.angle = angle;
      body.group = group;
      body.inner = body.clearance = zOf(measures);
    }
    const perMass: f32 = isScenery ? 0 : 1 / (xOf(material) * xOf(measures));
    const vx = get<f32>(vxs, row);
    const vy = get<f32>(vys, row);
    const spin: f32 = turns || type == BodyType.kinematic ? get<f32>(spins, row) : 0;
    let flags = kindFlags;
    if (isScenery && read<i32>(kind, KindWord.island, row) == 0) flags |= BodyFlag.isStirring;
    if (!isInRange || !isFinite(vx + vy + spin + angle + xOf(measures) + perMass)) flags |= BodyFlag.isFaulty;
    v128.store(at + Vector.motion, f32x4(vx, vy, spin, wOf(measures)));
    v128.store(
      at + Vector.mass,
      f32x4(perMass, turns ? perMass / yOf(measures) : 0, yOf(material), zOf(material) * wOf(measures)),
    );
    v128.store(at + Vector.name, i32x4(id | get<i32>(slots, row), get<i32>(firstContacts, row), flags, bit));
    v128.store(at + Vector.owner, i32x4(<i32>kind, row, 0, 0));
    if (type != BodyType.dynamic) readGivenMotion(body, dt, pool, row);
    v128.store(boxes + (number << 4), boxOf(body, form == BodyFlag.isBox, dt, goesFar ? Infinity : zOf(measures)));
    v128.store(pulls + (number << 4), pull);
    faulty += i32((flags & BodyFlag.isFaulty) != 0);
  }
  return faulty;
}

/** Reads one row into the thread's own block. */
export function readBody(local: usize, plan: usize, kind: usize, row: i32): Body {
  const single = local + Own.single;
  store<i32>(single, row);
  readRun(local, plan, kind, single, 1, local + Own.body, single + 16, single + 32);
  return changetype<Body>(local + Own.body);
}

/** Reads some of the listed bodies. Returns how many are faulty. */
export function readBodies(first: i32, end: i32, local: usize, plan: usize): i32 {
  let faulty = 0;
  while (first < end) {
    const kind = kindListedAt(plan, first);
    const count = min(countIn(kind, KindWord.listEnd), end) - first;
    const entries = addressIn(plan, PlanWord.listed) + (first << 2);
    const boxes = addressIn(plan, PlanWord.unsortedBoxes) + (first << 4);
    const pulls = addressIn(plan, PlanWord.unsortedPulls) + (first << 4);
    faulty += readRun(local, plan, kind, entries, count, changetype<usize>(unsortedAt(plan, first)), boxes, pulls);
    first += count;
  }
  return faulty;
}

/** The entry of the first that was read and is faulty. */
export function firstFaulty(plan: usize): i32 {
  let number = 0;
  while (!(unsortedAt(plan, number).flags & BodyFlag.isFaulty)) number++;
  return get<i32>(addressIn(plan, PlanWord.listed), number);
}
