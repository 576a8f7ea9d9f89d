// What rules ask of bodies between two steps. Each is a job of one piece, because it needs a thread's block.
import { addressIn, floatIn, isDestroyed, PoolWord, put } from '../../kernels/index';
import { BodyType, HullValue, KindWord, WeightValue } from '../layout';
import { Body, typeOf } from './body';
import { partsOf, readHull } from './hull';
import { Manifold, touchHulls } from './manifold';
import { countIn, lengthOf, Own, read, write } from './plan';
import { readBody } from './reading';

export function weigh(first: i32, end: i32, local: usize, plan: usize, kind: usize, row: i32, out: usize): void {
  const body = readBody(local, plan, kind, row);
  put<f64>(out, WeightValue.x, body.x);
  put<f64>(out, WeightValue.y, body.y);
  put<f64>(out, WeightValue.perMass, body.perMass);
  put<f64>(out, WeightValue.perInertia, body.perInertia);
}

/** The gap from a point to a row's body, or Infinity if that is above `most`. It leaves the body in the thread's block. */
function gapTo(local: usize, plan: usize, kind: usize, row: i32, x: f32, y: f32, most: f32): f32 {
  const point = local + Own.hullB;
  if (isDestroyed(addressIn(kind, KindWord.pool), row)) return Infinity;
  const body = readBody(local, plan, kind, row);
  if (lengthOf(x - body.x, y - body.y) > body.reach + most) return Infinity;
  put<f32>(point, HullValue.x, 0);
  put<f32>(point, HullValue.y, 0);
  put<f32>(point, HullValue.corners, 1);
  put<f32>(point, HullValue.radius, 0);
  let least: f32 = Infinity;
  for (let part = 0; part < partsOf(body); part++) {
    readHull(local + Own.hullA, body, part);
    least = min(
      least,
      touchHulls(changetype<Manifold>(local + Own.manifold), local + Own.hullA, point, x - body.x, y - body.y, most),
    );
  }
  return least <= most ? least : Infinity;
}

/** The row of a kind whose body is nearest to a point, within `most` pixels, or −1. It passes over the row `except`, and writes the nearest one's gap to `out`. */
export function rowAt(
  first: i32,
  end: i32,
  local: usize,
  plan: usize,
  kind: usize,
  x: f32,
  y: f32,
  most: f32,
  except: i32,
  out: usize,
): i32 {
  let nearest = -1;
  for (let row = 0, least: f32 = Infinity; row < countIn(kind, KindWord.count); row++) {
    const gap = max<f32>(gapTo(local, plan, kind, row, x, y, most), 0);
    if (gap == Infinity || gap > least || row == except) continue;
    nearest = row;
    store<f64>(out, (least = gap));
  }
  return nearest;
}

/** Adds a speed away from a point to some rows, which falls to nothing where a body's edge is `radius` away. Returns how many got some. */
export function blast(
  first: i32,
  end: i32,
  local: usize,
  plan: usize,
  kind: usize,
  x: f32,
  y: f32,
  radius: f32,
  speed: f32,
): i32 {
  const pool = addressIn(kind, KindWord.pool);
  const body = changetype<Body>(local + Own.body);
  let reached = 0;
  for (let row = first; row < end && typeOf(kind) == BodyType.dynamic; row++) {
    const gap = gapTo(local, plan, kind, row, x, y, radius);
    if (!(gap < radius)) continue;
    const distance = lengthOf(body.x - x, body.y - y);
    const gain = speed * (1 - max<f32>(gap, 0) / radius);
    write<f32>(
      pool,
      PoolWord.vx,
      row,
      read<f32>(pool, PoolWord.vx, row) + (distance > 0 ? (body.x - x) / distance : 0) * gain,
    );
    write<f32>(
      pool,
      PoolWord.vy,
      row,
      read<f32>(pool, PoolWord.vy, row) + (distance > 0 ? (body.y - y) / distance : -1) * gain,
    );
    reached++;
  }
  return reached;
}

/** Writes a part of a row's body as a hull in the world, for the editor. */
export function hullOf(
  first: i32,
  end: i32,
  local: usize,
  plan: usize,
  kind: usize,
  row: i32,
  part: i32,
  out: usize,
): void {
  const body = readBody(local, plan, kind, row);
  readHull(out, body, part);
  for (let corner = 0; corner < <i32>floatIn(out, HullValue.corners); corner++) {
    put<f32>(out, HullValue.x + corner, floatIn(out, HullValue.x + corner) + body.x);
    put<f32>(out, HullValue.y + corner, floatIn(out, HullValue.y + corner) + body.y);
  }
}
