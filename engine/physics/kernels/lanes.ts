// Constraints are solved four at a time, as the lanes of a batch. They are coloured greedily so that no two of a colour share a body
// that moves, and a batch has one colour. That also keeps one batch from waiting for the results of the last.
import { addressIn, get, put } from '../../kernels/index';
import { BODY_BYTES, PlanWord } from '../layout';
import { Block, velocityOf } from './blocks';
import { bodyAt, Vector } from './body';
import { Link } from './manifold';
import { countIn, Own } from './plan';
import { gatherX, gatherY } from './vectors';

/** One with no free colour among so many gets a batch of its own. */
const COLOURS = 64;
/** A seam's bodies are also other threads', so their colours lie in a table of the thread's own, in which some share a place. */
const SEAM_MASK = (Own.end - Own.seamColours) / 8 - 1;
const IDLE_BYTES = Own.single - Own.idle;

/** Every batch begins with these vectors: the addresses of both bodies' velocities, and what each gains from an impulse. */
export enum Lane {
  a = 0,
  b = 16,
  perMassA = 32,
  perMassB = 48,
  perInertiaA = 64,
  perInertiaB = 80,
  own = 96,
}

/** While a batch is filled, the thread's block has the addresses of its four links, and of their bodies. */
export enum Filling {
  links = Own.finder + 32,
  bodiesA = Own.hullA,
  bodiesB = Own.hullA + 16,
}

/** @inline */
function linkAt(list: usize, number: i32): Link {
  return changetype<Link>(get<u32>(list, number));
}

/** Leaves each link's colour in its `lane`, and counts those of each. An inner group's bodies have no colours yet. */
function colour(local: usize, plan: usize, list: usize, count: i32, isSeam: bool, hasColours: bool): void {
  const table = isSeam ? local + Own.seamColours : addressIn(plan, PlanWord.colours);
  const mask = isSeam ? SEAM_MASK : -1;
  const awake = <u32>countIn(plan, PlanWord.awake);
  const spare = local + Own.single;
  const counts = local + Own.colourCounts;
  for (let at = counts; at < counts + (COLOURS + 4) * 4; at += 16) v128.store(at, i32x4.splat(0));
  for (let number = 0; number < count && hasColours; number++) {
    const link = linkAt(list, number);
    if (<u32>link.a < awake) put<u64>(table, link.a & mask, 0);
    if (<u32>link.b < awake) put<u64>(table, link.b & mask, 0);
  }
  for (let number = 0; number < count; number++) {
    const link = linkAt(list, number);
    const a = link.a;
    const b = link.b;
    const ofA = <u32>a < awake ? table + ((a & mask) << 3) : spare;
    const ofB = <u32>b < awake ? table + ((b & mask) << 3) : spare;
    const usedA = ofA == spare ? <u64>0 : load<u64>(ofA);
    const usedB = ofB == spare ? <u64>0 : load<u64>(ofB);
    const free = ~(usedA | usedB);
    const own = <i32>ctz(free);
    store<u64>(ofA, usedA | (free & -free));
    store<u64>(ofB, usedB | (free & -free));
    put<i32>(counts, own, get<i32>(counts, own) + 1);
    link.lane = own;
  }
}

/**
 * Gives each of a list of links its lane, in batches of `bytes` from `first` on, and returns their end. Each batch then begins with the
 * addresses of its links. One for which there is no room before `most` has the lane 0.
 */
export function dealLanes(
  local: usize,
  plan: usize,
  block: Block,
  list: usize,
  count: i32,
  isSeam: bool,
  bytes: i32,
  first: usize,
  most: usize,
): usize {
  if (count == 0) return first;
  colour(local, plan, list, count, isSeam, isSeam || block.hasColours);
  block.hasColours = true;
  const counts = local + Own.colourCounts;
  const idle = local + Own.idle;
  const room = <i32>((most - first) / bytes);
  for (let at = idle; at < idle + IDLE_BYTES; at += 16) v128.store(at, i32x4.splat(0));
  store<i64>(idle, -1);
  let batches = 0;
  for (let own = 0; own < COLOURS; own++) {
    const lanes = get<i32>(counts, own);
    put<i32>(counts, own, batches << 2);
    batches += (lanes + 3) >> 2;
    if (lanes & 3 && batches <= room) v128.store(first + (batches - 1) * bytes, i32x4.splat(<i32>idle));
  }
  for (let number = 0; number < count; number++) {
    const link = linkAt(list, number);
    const own = <i32>link.lane;
    const lane = own < COLOURS ? get<i32>(counts, own) : batches++ << 2;
    const address = lane >> 2 < room ? first + (lane >> 2) * bytes + ((lane & 3) << 2) : 0;
    put<i32>(counts, own, lane + 1);
    link.lane = address;
    if (!address) continue;
    if (own == COLOURS) v128.store(address, i32x4.splat(<i32>idle));
    store<u32>(address, changetype<u32>(link));
  }
  return first + min(batches, room) * bytes;
}

/**
 * Turns the links with which a batch begins into the vectors of `Lane`, and notes what `Filling` says.
 * @inline
 */
export function fillBodies(local: usize, plan: usize, block: Block, batch: usize): void {
  const a = gatherX(batch, 0);
  const b = gatherY(batch, 0);
  const bodies = i32x4.splat(changetype<i32>(bodyAt(plan, 0)));
  const velocities = i32x4.splat(<i32>addressIn(plan, PlanWord.velocities));
  const ground = i32x4.splat(<i32>velocityOf(plan, block, -1));
  v128.store(local + Filling.links, v128.load(batch));
  v128.store(local + Filling.bodiesA, i32x4.add(bodies, i32x4.mul(a, i32x4.splat(BODY_BYTES))));
  v128.store(local + Filling.bodiesB, i32x4.add(bodies, i32x4.mul(b, i32x4.splat(BODY_BYTES))));
  const perMassA = gatherX(local + Filling.bodiesA, Vector.mass);
  const perMassB = gatherX(local + Filling.bodiesB, Vector.mass);
  const perInertiaA = gatherY(local + Filling.bodiesA, Vector.mass);
  const perInertiaB = gatherY(local + Filling.bodiesB, Vector.mass);
  v128.store(batch + Lane.a, v128.bitselect(ground, i32x4.add(velocities, i32x4.shl(a, 4)), i32x4.shr_s(a, 31)));
  v128.store(batch + Lane.b, v128.bitselect(ground, i32x4.add(velocities, i32x4.shl(b, 4)), i32x4.shr_s(b, 31)));
  v128.store(batch + Lane.perMassA, perMassA);
  v128.store(batch + Lane.perMassB, perMassB);
  v128.store(batch + Lane.perInertiaA, perInertiaA);
  v128.store(batch + Lane.perInertiaB, perInertiaB);
}

/** What a pass over constraints does. Each is the size of a type, by which the compiler makes a function for it. */
export enum Pass {
  /** Applies the impulses of the step before. */
  warm = 1,
  /** Solves for velocities that also close the errors of position, softly. */
  push = 2,
  /** Measures those errors anew, and takes the push out of the velocities again. */
  relax = 4,
}

/** A soft constraint, as a damped spring of some hertz: the rate at which it closes an error, and the shares of its impulse that it keeps and loses. */
export function softnessOf(hertz: f32, damping: f32, h: f32): v128 {
  const omega = hertz * 2 * Mathf.PI;
  const sum: f32 = 2 * damping + h * omega;
  const lost: f32 = 1 / (1 + h * omega * sum);
  return f32x4(omega / sum, 1 - lost, lost, 0);
}
