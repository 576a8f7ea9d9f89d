// Finds a block's contacts. Each pair is found by the body that comes first in the index, which owns it. It only reads other blocks.
import { addressIn, floatIn, get, put } from '../../kernels/index';
import { BODY_BYTES, KEPT_BYTES, KEY_BITS, KindWord, MANIFOLD_BYTES, PlanWord } from '../layout';
import { Block, blockAt, groupOf, roomFor } from './blocks';
import { aheadOf, Body, bodyAt, BodyFlag, Vector, vectorOf } from './body';
import { fillContacts, GENERAL_BYTES, ROUND_BYTES } from './contact-solver';
import { isNearGround, LOOK_AHEAD, meetGround, openGround, wasBuried } from './ground';
import { mayTouchPart, partsOf, readHull } from './hull';
import { areJoined } from './joints';
import { dealLanes } from './lanes';
import { Kept, keptOf, Manifold, meetHulls, Touch, touchBoxes, touchCircles } from './manifold';
import { countIn, indexOf, KEY_MASK, lengthOf, MARGIN, Own, Which } from './plan';
import { Index, listNear, MOST_NEAR } from './strip-index';
import { wOf, xOf, yOf, zOf } from './vectors';

/** A contact is a hit, which may bounce, above this many pixels a second, and what gravity adds in so many ticks. */
const LEAST_HIT: f32 = 10;
const HIT_TICKS: f32 = 2;

/** Where the thread's block has the address of the present body's first manifold. */
const FIRST_OF_BODY = Own.finder + 24;

/** A block's lists of manifolds. The first four are by these bits. */
export enum List {
  isGeneral = 1,
  isSeam = 2,
  hits = 4,
}

/** @inline */
export function listOf(block: Block, list: i32): usize {
  return block.lists + list * block.room * 4;
}

export function leastHitOf(plan: usize): f32 {
  const gravity = lengthOf(floatIn(plan, PlanWord.gravityX), floatIn(plan, PlanWord.gravityY));
  return LEAST_HIT + gravity * floatIn(plan, PlanWord.dt) * HIT_TICKS;
}

/** @inline */
export function mayMeet(a: Body, b: Body): bool {
  return (countIn(a.kind, KindWord.meets) & b.bit) != 0 && (a.group == 0 || a.group != b.group);
}

/**
 * The margin within which two bodies are in contact. It grows by as much as turning may bring a corner nearer in a tick.
 * @inline
 */
function marginOf(motionA: v128, isRoundA: bool, motionB: v128, isRoundB: bool, dt: f32): f32 {
  const turnA: f32 = isRoundA ? 0 : abs(zOf(motionA)) * wOf(motionA);
  const turnB: f32 = isRoundB ? 0 : abs(zOf(motionB)) * wOf(motionB);
  return MARGIN + (turnA + turnB) * dt;
}

/** Writes the manifolds of two bodies from `next` on, and returns their end, which is at most `end`. */
export function meetBodies(local: usize, a: Body, b: Body, dt: f32, next: usize, end: usize): usize {
  const motionA = vectorOf(a, Vector.motion);
  const motionB = vectorOf(b, Vector.motion);
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const wayX = (xOf(motionB) - xOf(motionA)) * dt;
  const wayY = (yOf(motionB) - yOf(motionA)) * dt;
  const margin = marginOf(motionA, (a.flags & BodyFlag.isRound) != 0, motionB, (b.flags & BodyFlag.isRound) != 0, dt);
  const far = margin + lengthOf(wayX, wayY);
  if (lengthOf(dx, dy) > wOf(motionA) + wOf(motionB) + far) return next;
  const partsB = partsOf(b);
  for (let partA = 0, partsA = partsOf(a); partA < partsA; partA++) {
    if (a.parts && !mayTouchPart(a, partA, dx, dy, wOf(motionB) + far)) continue;
    for (let partB = 0, isRead = false; partB < partsB && next < end; partB++) {
      if (b.parts && !mayTouchPart(b, partB, -dx, -dy, wOf(motionA) + far)) continue;
      if (!isRead) readHull(local + Own.hullA, a, partA);
      isRead = true;
      const manifold = changetype<Manifold>(next);
      readHull(local + Own.hullB, b, partB);
      if (!meetHulls(manifold, local + Own.hullA, local + Own.hullB, dx, dy, wayX, wayY, margin)) continue;
      keptOf(manifold).keyA = a.key | (partA << KEY_BITS);
      keptOf(manifold).keyB = b.key | (partB << KEY_BITS);
      next += MANIFOLD_BYTES;
    }
  }
  return next;
}

/**
 * The contact with two keys that a body has kept, or 0. `name` is that body's vector, and the kept contacts lie from `all` to `end`.
 * @inline
 */
function findKept(all: usize, end: usize, name: v128, keys: u64): usize {
  const first = <u32>i32x4.extract_lane(name, 1) - 1;
  if (first >= (end - all) / KEPT_BYTES) return 0;
  for (let at = all + first * KEPT_BYTES; at < end; at += KEPT_BYTES) {
    const own = load<u64>(at);
    if (own == keys) return at;
    if (((<i32>own) & KEY_MASK) != i32x4.extract_lane(name, 0)) break;
  }
  return 0;
}

/**
 * Gives a manifold the impulses that its pair had. Points are matched by their order, which is the other way round if the other body had it.
 * @inline
 */
function startWarm(manifold: Manifold, points: i32, all: usize, end: usize, nameA: v128, nameB: v128, nth: i32): void {
  const keys = load<u64>(changetype<usize>(manifold) + Touch.keys);
  // Mostly a body finds its contacts in the order in which it kept them.
  let found = all + (i32x4.extract_lane(nameA, 1) - 1 + nth) * KEPT_BYTES;
  if (!i32x4.extract_lane(nameA, 1) || found - all >= end - all || load<u64>(found) != keys)
    found = findKept(all, end, nameA, keys);
  const isTurned = !found;
  if (isTurned) found = findKept(all, end, nameB, rotl<u64>(keys, 32));
  let impulses = f32x4.splat(0);
  if (found) {
    impulses = v128.load(found + 16);
    const exchanged = v128.shuffle<u32>(impulses, impulses, 1, 0, 2, 3);
    if (points == 1) impulses = f32x4(xOf(impulses) + yOf(impulses), 0, zOf(impulses), wOf(impulses));
    else if (changetype<Kept>(found).points == 2 ? isTurned : manifold.gap2 < manifold.gap1) impulses = exchanged;
    if (isTurned) impulses = f32x4.replace_lane(impulses, 3, -wOf(impulses));
  }
  v128.store(changetype<usize>(manifold) + Touch.impulses, impulses);
}

/**
 * The speed at which two bodies meet at a point.
 * @inline
 */
function speedAt(point: v128, normal: v128, a: v128, b: v128): f32 {
  const vx = xOf(a) - zOf(a) * yOf(point) - (xOf(b) - zOf(b) * (yOf(point) - wOf(normal)));
  const vy = yOf(a) + zOf(a) * xOf(point) - (yOf(b) + zOf(b) * (xOf(point) - zOf(normal)));
  return vx * xOf(normal) + vy * yOf(normal);
}

/**
 * The thread's block has where each list ends so far.
 * @inline
 */
function addToList(local: usize, list: i32, manifold: usize): void {
  const next = get<u32>(local + Own.finder, list);
  store<u32>(next, <u32>manifold);
  put<u32>(local + Own.finder, list, next + 4);
}

/** @inline */
function lengthOfList(local: usize, block: Block, list: i32): i32 {
  return <i32>((get<u32>(local + Own.finder, list) - listOf(block, list)) >> 2);
}

/**
 * Takes in the manifolds that a body has with another, or with the ground.
 * @inline
 */
function takeIn(
  local: usize,
  plan: usize,
  own: i32,
  other: i32,
  a: Body,
  b: Body,
  list: i32,
  first: usize,
  end: usize,
  leastHit: f32,
): void {
  const kept = addressIn(plan, PlanWord.kept);
  const keptEnd = kept + countIn(plan, PlanWord.keptCount) * KEPT_BYTES;
  const motionA = vectorOf(a, Vector.motion);
  const motionB = vectorOf(b, Vector.motion);
  for (let at = first; at < end; at += MANIFOLD_BYTES) {
    const manifold = changetype<Manifold>(at);
    const points = manifold.points;
    const normal = v128.load(at + Touch.normal);
    let speed = speedAt(v128.load(at + Touch.first), normal, motionA, motionB);
    if (points == 2) speed = max(speed, speedAt(v128.load(at + Touch.second), normal, motionA, motionB));
    store<u64>(at, ((<u64>other) << 32) | (<u32>own));
    startWarm(
      manifold,
      points,
      kept,
      keptEnd,
      vectorOf(a, Vector.name),
      vectorOf(b, Vector.name),
      <i32>((at - load<u32>(local + FIRST_OF_BODY)) / MANIFOLD_BYTES),
    );
    addToList(local, list, at);
    if (speed > leastHit) addToList(local, List.hits, at);
  }
}

/** @inline */
function boxOf(body: Body, pose: v128): v128 {
  return v128.shuffle<u64>(pose, vectorOf(body, Vector.size), 1, 2);
}

/** Meets those of an index that a box overlaps. Two circles or two boxes take a short way, unless they have yet to touch in this tick. */
function meetNear(
  local: usize,
  plan: usize,
  own: i32,
  blockEnd: i32,
  which: Which,
  box: v128,
  next: usize,
  end: usize,
  leastHit: f32,
): usize {
  const bodies = changetype<usize>(bodyAt(plan, 0));
  const a = changetype<Body>(bodies + own * BODY_BYTES);
  const base = which == Which.awake ? 0 : countIn(plan, PlanWord.awake);
  const dt = floatIn(plan, PlanWord.dt);
  const poseA = vectorOf(a, Vector.pose);
  const motionA = vectorOf(a, Vector.motion);
  const flagsA = a.flags;
  const meets = countIn(a.kind, KindWord.meets);
  const isChoosy = a.group != 0 || a.firstJoint != 0;
  for (let from = which == Which.awake ? own + 1 : 0, count = MOST_NEAR; count >= MOST_NEAR && next < end;) {
    count = listNear(local, changetype<Index>(indexOf(plan, which)), box, from);
    for (let at = 0; at < count && next < end; at++) {
      const other = base + get<i32>(local + Own.near, at);
      const b = changetype<Body>(bodies + other * BODY_BYTES);
      const nameB = vectorOf(b, Vector.name);
      from = other - base + 1;
      if (!(meets & i32x4.extract_lane(nameB, 3)) || (isChoosy && (!mayMeet(a, b) || areJoined(plan, own, other))))
        continue;
      const shared = flagsA & i32x4.extract_lane(nameB, 2);
      const poseB = vectorOf(b, Vector.pose);
      const motionB = vectorOf(b, Vector.motion);
      const dx = xOf(poseB) - xOf(poseA);
      const dy = yOf(poseB) - yOf(poseA);
      const first = next;
      const manifold = changetype<Manifold>(next);
      let beyond: f32 = Infinity;
      if (shared & BodyFlag.isRound) {
        const most = wOf(motionA) + wOf(motionB) + MARGIN;
        beyond = lengthOf(dx, dy) - most;
        if (beyond <= 0) touchCircles(manifold, 0, 0, dx, dy, wOf(motionA), wOf(motionB), dx, dy);
      } else if (shared & BodyFlag.isBox) {
        const margin = marginOf(motionA, false, motionB, false, dt);
        beyond = touchBoxes(manifold, boxOf(a, poseA), boxOf(b, poseB), dx, dy, margin) - margin;
      }
      if (beyond <= 0) {
        store<u64>(next + Touch.keys, ((<u64>i32x4.extract_lane(nameB, 0)) << 32) | (<u32>a.key));
        next += MANIFOLD_BYTES;
      } else if (
        beyond == Infinity ||
        beyond < (abs(xOf(motionB) - xOf(motionA)) + abs(yOf(motionB) - yOf(motionA))) * dt
      )
        next = meetBodies(local, a, b, dt, next, end);
      if (next == first) continue;
      const isRound = shared & BodyFlag.isRound || (flagsA & BodyFlag.isRound && base > 0 && zOf(motionB) == 0);
      const list = (isRound ? 0 : List.isGeneral) | (base == 0 && other >= blockEnd ? List.isSeam : 0);
      takeIn(local, plan, own, other, a, b, list, first, next, leastHit);
    }
  }
  return next;
}

function meetAllGround(local: usize, plan: usize, own: i32, box: v128, first: usize, end: usize, leastHit: f32): usize {
  const body = bodyAt(plan, own);
  const next = meetGround(local, plan, body, box, first, end);
  takeIn(
    local,
    plan,
    own,
    -1,
    body,
    bodyAt(plan, -1),
    body.flags & BodyFlag.isRound ? 0 : List.isGeneral,
    first,
    next,
    leastHit,
  );
  if (wasBuried(local)) v128.store(addressIn(plan, PlanWord.pulls) + (own << 5), f32x4.splat(0));
  return next;
}

/** In a pile of bodies that overlap, each has only its share of the block's room. The ground and the scenery come first. */
function findManifolds(local: usize, plan: usize, block: Block): void {
  const leastHit = min(leastHitOf(plan), floatIn(plan, PlanWord.impactsAbove));
  const hasScenery = countIn(plan, PlanWord.scenery) > 0;
  const roomOfEach =
    <f32>(roomFor(plan, countIn(plan, PlanWord.awake)) - roomFor(plan, 0)) / <f32>countIn(plan, PlanWord.awake);
  const dt = floatIn(plan, PlanWord.dt);
  const bodies = changetype<usize>(bodyAt(plan, 0));
  const boxes = addressIn(plan, PlanWord.boxes);
  const manifolds = block.manifolds;
  const blockEnd = block.end;
  const room = block.room;
  let next = manifolds;
  openGround(local, plan);
  for (let list = 0; list <= List.hits; list++) put<u32>(local + Own.finder, list, <u32>listOf(block, list));
  for (let own = block.first; own < blockEnd; own++) {
    const body = changetype<Body>(bodies + own * BODY_BYTES);
    const first = next;
    const end = manifolds + (room - 1 - <i32>(<f32>(blockEnd - own - 1) * roomOfEach)) * MANIFOLD_BYTES;
    store<u32>(local + FIRST_OF_BODY, <u32>first);
    const box = v128.load(boxes + (own << 4));
    const motion = vectorOf(body, Vector.motion);
    const wider = f32x4.sub(box, f32x4.splat(MARGIN / 2));
    const ahead = f32x4.add(wider, aheadOf(motion, dt, body.inner * LOOK_AHEAD));
    if (body.flags & BodyFlag.meetsGround && isNearGround(local, ahead))
      next = meetAllGround(local, plan, own, ahead, next, end, leastHit);
    if (hasScenery)
      next = meetNear(
        local,
        plan,
        own,
        blockEnd,
        Which.scenery,
        f32x4.add(box, aheadOf(motion, dt, Infinity)),
        next,
        end,
        leastHit,
      );
    next = meetNear(local, plan, own, blockEnd, Which.awake, box, next, end, leastHit);
    if (next > first) body.firstManifold = <i32>((first - manifolds) / MANIFOLD_BYTES) + 1;
  }
  block.manifoldCount = <i32>((next - manifolds) / MANIFOLD_BYTES);
}

function fillBatches<Points>(local: usize, plan: usize, block: Block, isSeam: bool, first: usize): usize {
  const isRound = sizeof<Points>() == 1;
  const sort = (isRound ? 0 : List.isGeneral) | (isSeam ? List.isSeam : 0);
  const bytes = isRound ? ROUND_BYTES : GENERAL_BYTES;
  const count = lengthOfList(local, block, sort);
  const end = dealLanes(local, plan, block, listOf(block, sort), count, isSeam, bytes, first, block.batchesEnd);
  fillContacts<Points>(local, plan, block, first, end);
  return end;
}

/** Finds some blocks' manifolds and no more, for the editor. */
export function surveyBlocks(first: i32, end: i32, local: usize, plan: usize): void {
  for (let number = first; number < end; number++) findManifolds(local, plan, blockAt(plan, number));
}

/** Lists the points of the manifolds within a box, as x, y and the normal, and returns how many. It stops at `most`. */
export function listPoints(plan: usize, left: f32, top: f32, right: f32, bottom: f32, out: usize, most: i32): i32 {
  let listed = 0;
  for (let number = 0; number < countIn(plan, PlanWord.blockCount); number++) {
    const block = blockAt(plan, number);
    for (let point = 0; point < block.manifoldCount * 2 && listed < most; point++) {
      const manifold = changetype<Manifold>(block.manifolds + (point >> 1) * MANIFOLD_BYTES);
      const isSecond = (point & 1) == 1;
      const x = bodyAt(plan, manifold.a).x + (isSecond ? manifold.x2 : manifold.x1);
      const y = bodyAt(plan, manifold.a).y + (isSecond ? manifold.y2 : manifold.y1);
      const isTouching =
        (point & 1) < manifold.points && (isSecond ? manifold.gap2 : manifold.gap1) + manifold.ahead <= MARGIN;
      if (isTouching && x >= left && x <= right && y >= top && y <= bottom)
        v128.store(out + (listed++ << 4), f32x4(x, y, manifold.normalX, manifold.normalY));
    }
  }
  return listed;
}

export function prepareContacts(local: usize, plan: usize, block: Block): void {
  findManifolds(local, plan, block);
  block.hitCount = lengthOfList(local, block, List.hits);
  for (let seam = 0, next = block.batches; seam < 2; seam++) {
    const group = groupOf(block, seam == 1);
    group.round = next;
    group.general = fillBatches<u8>(local, plan, block, seam == 1, group.round);
    group.contactsEnd = next = fillBatches<u16>(local, plan, block, seam == 1, group.general);
  }
}
