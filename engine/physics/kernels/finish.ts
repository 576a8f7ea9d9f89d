// Writes what a step has found back to the entities and to the kept contacts.
import { addressIn, castAtSolids, floatIn, get, HitValue, PoolWord, put, TRACE_OFFSET } from '../../kernels/index';
import { BODY_BYTES, BodyType, KEPT_BYTES, KindWord, MANIFOLD_BYTES, PlanWord } from '../layout';
import { Block, blockAt, shiftOffset } from './blocks';
import { Body, bodyAt, BodyFlag, typeOf, unsortedAt, Vector, vectorOf } from './body';
import { keepImpulses } from './contact-solver';
import { layToRest, seedOf } from './disturbance';
import { kindListedAt } from './listing';
import { Manifold } from './manifold';
import { countIn, lengthOf, read, rowIn, turnEntity, write } from './plan';
import { turned, wOf, xOf, yOf, zOf } from './vectors';

/** A body is still while no point of it moves more than this many pixels a second. */
const STILL_SPEED: f32 = 2;
/** A ray stops a core this share of its body's inner radius before the ground. */
const STAND_OFF: f32 = 0.5;
/** The ray reaches this many pixels past the core, which is more than a place is rounded. */
const RAY_SLACK: f32 = 0.1;

/** The share of its way that a body may go, so that its core never crosses the ground. */
function shareBeforeGround(local: usize, plan: usize, body: Body, dx: f32, dy: f32, turn: f32, clearance: f32): f32 {
  if (body.parts) {
    const core = turned(body.coreX, body.coreY, turn);
    dx += xOf(core) - body.coreX;
    dy += yOf(core) - body.coreY;
  }
  const way = lengthOf(dx, dy);
  if (way + RAY_SLACK * 2 < clearance || way == 0) return 1;
  const longer: f32 = 1 + RAY_SLACK / way;
  const x = <f64>body.x + body.coreX;
  const y = <f64>body.y + body.coreY;
  const share = <f32>castAtSolids(local, addressIn(plan, PlanWord.solids), x, y, dx * longer, dy * longer, -1) * longer;
  const hit = local + TRACE_OFFSET;
  const closing = -(<f32>(dx * get<f64>(hit, HitValue.normalX) + dy * get<f64>(hit, HitValue.normalY)));
  return share <= longer && closing > 0 ? max<f32>(share - max(body.inner * STAND_OFF, RAY_SLACK) / closing, 0) : 1;
}

/** Writes back some listed bodies of one kind. Returns how many have been still for long enough to sleep. */
function finishRun(local: usize, plan: usize, kind: usize, first: i32, end: i32): i32 {
  const pool = addressIn(kind, KindWord.pool);
  const listed = addressIn(plan, PlanWord.listed);
  const numbers = addressIn(kind, KindWord.numbers);
  const bodies = changetype<usize>(unsortedAt(plan, 0));
  const results = addressIn(plan, PlanWord.pulls);
  const stillTicks = <i32>floatIn(plan, PlanWord.stillTicks);
  const stillWay = STILL_SPEED * 2 * floatIn(plan, PlanWord.dt);
  const isDynamic = typeOf(kind) == BodyType.dynamic;
  const meetsGround = countIn(kind, KindWord.meetsGround) != 0;
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const vxs = addressIn(pool, PoolWord.vx);
  const vys = addressIn(pool, PoolWord.vy);
  const angles = addressIn(pool, PoolWord.angle);
  const spins = addressIn(kind, KindWord.spin);
  const stillFors = addressIn(kind, KindWord.stillFor);
  const asleeps = addressIn(kind, KindWord.asleep);
  const firstContacts = addressIn(kind, KindWord.firstContact);
  let still = 0;
  for (let at = first; at < end; at++) {
    const row = rowIn(get<i32>(listed, at));
    const result = results + (get<i32>(numbers, row) << 5);
    const body = changetype<Body>(bodies + at * BODY_BYTES);
    let shift = v128.load(result + 16);
    put<i32>(firstContacts, row, i32x4.extract_lane(shift, 3));
    if (!isDynamic) continue;
    // Adding 0 leaves no −0, whose sign may depend on the threads.
    const velocity = f32x4.add(v128.load(result), f32x4.splat(0));
    const offset = vectorOf(body, Vector.offset);
    const reach = body.reach;
    const way = abs(xOf(shift)) + abs(yOf(shift)) + abs(zOf(shift)) * reach;
    if (meetsGround && way + RAY_SLACK * 2 >= wOf(velocity))
      shift = f32x4.mul(
        shift,
        f32x4.splat(shareBeforeGround(local, plan, body, xOf(shift), yOf(shift), zOf(shift), wOf(velocity))),
      );
    if (xOf(offset) != 0 || yOf(offset) != 0) {
      const arm = turned(xOf(offset), yOf(offset), zOf(shift));
      shift = f32x4.sub(shift, f32x4(xOf(arm) - xOf(offset), yOf(arm) - yOf(offset), 0, 0));
    }
    shift = f32x4.add(shift, f32x4.splat(0));
    const isStill = way < stillWay && lengthOf(xOf(velocity), yOf(velocity)) + abs(zOf(velocity)) * reach < STILL_SPEED;
    const stillFor = isStill ? min(<i32>get<u8>(stillFors, row) + 1, stillTicks) : 0;
    const angle = zOf(offset) + zOf(shift);
    if (abs(angle) > Mathf.PI) turnEntity(pool, row, angle);
    else put<f32>(angles, row, angle);
    put<f32>(xs, row, get<f32>(xs, row) + xOf(shift));
    put<f32>(ys, row, get<f32>(ys, row) + yOf(shift));
    put<f32>(vxs, row, xOf(velocity));
    put<f32>(vys, row, yOf(velocity));
    put<f32>(spins, row, zOf(velocity));
    put<u8>(stillFors, row, <u8>stillFor);
    put<u8>(asleeps, row, 0);
    still += i32(stillFor > 0 && stillFor == stillTicks);
  }
  return still;
}

export function finishBodies(first: i32, end: i32, local: usize, plan: usize): i32 {
  let still = 0;
  while (first < end) {
    const kind = kindListedAt(plan, first);
    const runEnd = min(countIn(kind, KindWord.listEnd), end);
    still += finishRun(local, plan, kind, first, runEnd);
    first = runEnd;
  }
  return still;
}

/** Gives each block its place among the kept contacts. With no sleepers, none is dormant. */
export function planKept(plan: usize): void {
  if (countIn(plan, PlanWord.sleepers) == 0) put<i32>(plan, PlanWord.dormant, 0);
  let count = countIn(plan, PlanWord.dormant);
  for (let number = 0; number < countIn(plan, PlanWord.blockCount); number++) {
    blockAt(plan, number).firstKept = count;
    count += blockAt(plan, number).manifoldCount;
  }
  put<i32>(plan, PlanWord.keptCount, count);
}

/**
 * Puts all that `finishRun` needs of each body into one cache line, in place of its pull: its velocity with its clearance, and its shift
 * with the number of its first kept contact.
 */
function gatherResults(plan: usize, block: Block): void {
  const bodies = changetype<usize>(bodyAt(plan, 0));
  const velocities = addressIn(plan, PlanWord.velocities);
  const shifts = shiftOffset(plan);
  const results = addressIn(plan, PlanWord.pulls);
  for (let number = block.first, end = block.end, firstKept = block.firstKept; number < end; number++) {
    const body = changetype<Body>(bodies + number * BODY_BYTES);
    const velocity = velocities + (number << 4);
    const first = body.firstManifold;
    v128.store(results + (number << 5), f32x4.replace_lane(v128.load(velocity), 3, body.clearance));
    v128.store(
      results + (number << 5) + 16,
      i32x4.replace_lane(v128.load(velocity + shifts), 3, first ? firstKept + first : 0),
    );
  }
}

export function keepContacts(first: i32, end: i32, local: usize, plan: usize): void {
  for (let number = first; number < end; number++) {
    const block = blockAt(plan, number);
    gatherResults(plan, block);
    const hasRolling = block.hasRolling;
    let kept = addressIn(plan, PlanWord.kept) + block.firstKept * KEPT_BYTES;
    for (
      let at = block.manifolds, last = at + block.manifoldCount * MANIFOLD_BYTES;
      at < last;
      at += MANIFOLD_BYTES, kept += KEPT_BYTES
    )
      keepImpulses(changetype<Manifold>(at), kept, hasRolling);
  }
}

/** Moves the scenery that has a velocity. What has stood still for this step is at rest. */
export function finishScenery(first: i32, end: i32, local: usize, plan: usize): void {
  const dt = floatIn(plan, PlanWord.dt);
  for (let number = first; number < end; number++) {
    const body = bodyAt(plan, countIn(plan, PlanWord.awake) + number);
    if (!(body.flags & BodyFlag.isStirring)) continue;
    const kind = body.kind;
    const row = body.row;
    const pool = addressIn(kind, KindWord.pool);
    if (body.vx == 0 && body.vy == 0 && body.spin == 0) {
      layToRest(kind, row, body.key + 1, seedOf(plan, kind));
      continue;
    }
    write<u8>(kind, KindWord.asleep, row, 0);
    write<f32>(pool, PoolWord.x, row, read<f32>(pool, PoolWord.x, row) + read<f32>(pool, PoolWord.vx, row) * dt);
    write<f32>(pool, PoolWord.y, row, read<f32>(pool, PoolWord.y, row) + read<f32>(pool, PoolWord.vy, row) * dt);
    const spin = read<f32>(kind, KindWord.spin, row);
    if (spin != 0) turnEntity(pool, row, read<f32>(pool, PoolWord.angle, row) + spin * dt);
  }
}
