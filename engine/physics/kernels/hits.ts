// Contacts that began the step at some speed. Once the solver has stopped them, they bounce and are listed as impacts.
import { addressIn, floatIn, get, handleAt, put } from '../../kernels/index';
import { ImpactValue, KindWord, PlanWord } from '../layout';
import { Block, blockAt, isMoved, velocityOf } from './blocks';
import { Body, bodyAt } from './body';
import { gapNow } from './contact-solver';
import { leastHitOf, List, listOf } from './contacts';
import { leastGapOf, Manifold } from './manifold';
import { countIn } from './plan';

/** A point has struck if it ends the step within this many pixels. */
const STRUCK: f32 = 0.05;

/** @inline */
function speedAlong(velocity: usize, normalX: f32, normalY: f32, arm: f32): f32 {
  return get<f32>(velocity, 0) * normalX + get<f32>(velocity, 1) * normalY + get<f32>(velocity, 2) * arm;
}

/** @inline */
function push(velocity: usize, body: Body, normalX: f32, normalY: f32, arm: f32, impulse: f32): void {
  const gain = f32x4(normalX * body.perMass, normalY * body.perMass, arm * body.perInertia, 0);
  v128.store(velocity, f32x4.add(v128.load(velocity), f32x4.mul(gain, f32x4.splat(impulse))));
}

function pullAlong(plan: usize, body: i32, normalX: f32, normalY: f32): f32 {
  if (!isMoved(plan, body)) return 0;
  return (
    speedAlong(addressIn(plan, PlanWord.pulls) + (body << 5), normalX, normalY, 0) / floatIn(plan, PlanWord.substep)
  );
}

/** Makes two bodies part at a point with a share of the speed at which they met there, and returns that speed. */
function bounce(plan: usize, block: Block, manifold: Manifold, x: f32, y: f32, gap: f32, leastHit: f32): f32 {
  const a = bodyAt(plan, manifold.a);
  const b = bodyAt(plan, manifold.b);
  const normalX = manifold.normalX;
  const normalY = manifold.normalY;
  const armA = x * normalY - y * normalX;
  const armB = (x - manifold.dx) * normalY - (y - manifold.dy) * normalX;
  const before = offsetof<Body>('vx');
  const otherSpeed = speedAlong(changetype<usize>(b) + before, normalX, normalY, armB);
  const first = speedAlong(changetype<usize>(a) + before, normalX, normalY, armA) - otherSpeed;
  // Gravity has added to that while they closed the gap.
  const pull = pullAlong(plan, manifold.a, normalX, normalY) - pullAlong(plan, manifold.b, normalX, normalY);
  const speed = sqrt(max<f32>(first * abs(first) + 2 * pull * gap, 0));
  const share = max(a.bounce, b.bounce);
  if (share == 0 || speed <= leastHit) return speed;
  const ofA = velocityOf(plan, block, manifold.a);
  const ofB = velocityOf(plan, block, manifold.b);
  const parting = speedAlong(ofB, normalX, normalY, armB) - speedAlong(ofA, normalX, normalY, armA);
  const perMass = a.perMass + a.perInertia * armA * armA + b.perMass + b.perInertia * armB * armB;
  const impulse = max<f32>((speed * share - parting) / perMass, 0);
  push(ofA, a, normalX, normalY, armA, -impulse);
  push(ofB, b, normalX, normalY, armB, impulse);
  return speed;
}

/** @inline */
function handleOf(body: Body): f64 {
  return handleAt(addressIn(body.kind, KindWord.pool), body.row);
}

/** Returns the number of impacts. Two points that strike together count as the one between them, so a box that lands flat does not turn. */
export function resolveHits(plan: usize): i32 {
  const leastHit = leastHitOf(plan);
  let listed = 0;
  for (let number = 0; number < countIn(plan, PlanWord.blockCount); number++) {
    const block = blockAt(plan, number);
    for (let hit = 0; hit < block.hitCount; hit++) {
      const manifold = changetype<Manifold>(get<u32>(listOf(block, List.hits), hit));
      if (!manifold.lane) continue;
      const isFirst = gapNow(manifold, false) < STRUCK;
      const isSecond = manifold.points == 2 && gapNow(manifold, true) < STRUCK;
      if (!isFirst && !isSecond) continue;
      const x = ((isFirst ? manifold.x1 : manifold.x2) + (isSecond ? manifold.x2 : manifold.x1)) / 2;
      const y = ((isFirst ? manifold.y1 : manifold.y2) + (isSecond ? manifold.y2 : manifold.y1)) / 2;
      const speed = bounce(plan, block, manifold, x, y, leastGapOf(manifold) + manifold.ahead, leastHit);
      if (speed <= floatIn(plan, PlanWord.impactsAbove) || listed == countIn(plan, PlanWord.mostImpacts)) continue;
      const a = bodyAt(plan, manifold.a);
      const impact = addressIn(plan, PlanWord.impacts) + listed++ * ImpactValue.length * 8;
      const seconds = max<f32>(manifold.ahead, 0) / speed;
      put<f64>(impact, ImpactValue.a, handleOf(a));
      put<f64>(impact, ImpactValue.b, manifold.b < 0 ? 0 : handleOf(bodyAt(plan, manifold.b)));
      put<f64>(impact, ImpactValue.x, a.x + a.vx * seconds + x);
      put<f64>(impact, ImpactValue.y, a.y + a.vy * seconds + y);
      put<f64>(impact, ImpactValue.normalX, manifold.normalX);
      put<f64>(impact, ImpactValue.normalY, manifold.normalY);
      put<f64>(impact, ImpactValue.speed, speed);
    }
  }
  return listed;
}
