// Straight lines over a ground. Lengths are in nodes, and what lies beyond the map is open.
import { addressIn, floatIn, get } from '../../memory/kernels/access';
import { GroundWord } from '../layout';
import { told } from './march';

/** Uneven ground is sampled this many times for each node. */
const SAMPLES: f64 = 3;

/** Whether a box with these half sides meets no closed node on its way. It goes row by row from the start, so a near wall ends it soon. */
function isClear(x: f64, y: f64, toX: f64, toY: f64, halfWidth: f64, halfHeight: f64): bool {
  const stride = told(GroundWord.stride);
  const top = max(<i32>(min(y, toY) - halfHeight), 1);
  const bottom = min(<i32>(max(y, toY) + halfHeight), told(GroundWord.height) - 2);
  const left = min(x, toX);
  const right = max(x, toX);
  const isLevel = abs(toY - y) < 1e-9;
  const slope = isLevel ? 0 : (toX - x) / (toY - y);
  const reach = isLevel ? Infinity : abs(slope) * (0.5 + halfHeight);
  for (let done = 0; done <= bottom - top; done++) {
    const row = toY < y ? bottom - done : top + done;
    const middle = x + (<f64>row + 0.5 - y) * slope;
    const costs = addressIn(0, GroundWord.costs) + row * stride;
    const last = min(<i32>(min(middle + reach, right) + halfWidth), stride - 2);
    for (let column = max(<i32>(max(middle - reach, left) - halfWidth), 1); column <= last; column++)
      if (get<u8>(costs, column) == 0) return false;
  }
  return true;
}

/** What it costs to move such a box along a line, or Infinity if a closed node is in its way. `even` is the cost of all nodes, or 0 if they differ. */
export function costOfLine(x: f64, y: f64, toX: f64, toY: f64, halfWidth: f64, halfHeight: f64, even: i32): f64 {
  if (!isClear(x, y, toX, toY, halfWidth, halfHeight)) return Infinity;
  const across = (toX - x) * floatIn(0, GroundWord.across);
  const down = (toY - y) * floatIn(0, GroundWord.down);
  const length = sqrt(across * across + down * down);
  if (even) return length * even;
  const stride = told(GroundWord.stride);
  const height = told(GroundWord.height);
  const samples = <i32>(min<f64>(max(abs(toX - x), abs(toY - y)), stride + height) * SAMPLES) + 1;
  const stepX = (toX - x) / samples;
  const stepY = (toY - y) / samples;
  let sum = 0;
  for (let sample = 0; sample < samples; sample++) {
    const column = min(max(<i32>(x + stepX * (<f64>sample + 0.5)), 1), stride - 2);
    const row = min(max(<i32>(y + stepY * (<f64>sample + 0.5)), 1), height - 2);
    sum += get<u8>(addressIn(0, GroundWord.costs), row * stride + column);
  }
  return (length * sum) / samples;
}
