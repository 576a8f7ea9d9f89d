// Distances over a window of a ground, by the update of the fast marching method: each node takes its distance from its nearer
// neighbour on each axis, as a round front would, so ways run at any angle. A window is small, so a plain queue that corrects its
// labels is quicker than a heap.
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { GroundWord, Work } from '../layout';

/** The queue is a ring of 16-bit places, with room for the largest window. */
const QUEUE_MASK = 0x3fff;

/** @inline */
export function told(word: GroundWord): i32 {
  return <i32>addressIn(0, word);
}

/**
 * The cost at a column and a row of the ground, or 0 beyond it.
 * @inline
 */
export function costAt(column: i32, row: i32): i32 {
  const stride = told(GroundWord.stride);
  if (<u32>column >= <u32>stride || <u32>row >= <u32>told(GroundWord.height)) return 0;
  return get<u8>(addressIn(0, GroundWord.costs), row * stride + column);
}

/** Takes the costs of the window that the ground's words describe. Its ring counts as closed. */
export function openWindow(): void {
  const width = told(GroundWord.windowWidth);
  const height = told(GroundWord.windowHeight);
  const left = told(GroundWord.windowColumn);
  const top = told(GroundWord.windowRow);
  memory.fill(Work.costs - width - 1, 0, width * (height + 2) + 2);
  for (let row = 1; row < height - 1; row++)
    for (let column = 1; column < width - 1; column++)
      put<u8>(Work.costs, row * width + column, <u8>costAt(left + column, top + row));
}

/** @inline */
function enqueue(place: i32, tail: i32): i32 {
  put<u16>(Work.queue, tail & QUEUE_MASK, <u16>place);
  const wasQueued = get<u8>(Work.queued, place);
  put<u8>(Work.queued, place, 1);
  return tail + 1 - wasQueued;
}

/**
 * Solves the eikonal equation for a node beside one that has just become nearer, from that and its better neighbour on the other axis.
 * @inline
 */
function relax(field: usize, place: i32, from: f32, other: i32, step: f32, otherStep: f32, tail: i32): i32 {
  const cost = <f32>get<u8>(Work.costs, place);
  if (cost == 0 || !(from < get<f32>(field, place))) return tail;
  const own = cost * step;
  const beside = cost * otherStep;
  const lead = min(get<f32>(field, place - other), get<f32>(field, place + other)) - from;
  if (lead <= -beside) return tail;
  const squares = own * own + beside * beside;
  const distance = from + (lead >= own ? own : (own * (own * lead + beside * sqrt(squares - lead * lead))) / squares);
  if (!(distance < get<f32>(field, place))) return tail;
  put<f32>(field, place, distance);
  return enqueue(place, tail);
}

/** Spreads a field's finite distances over the open window. Those in its ring stay as they are. */
export function march(field: usize): void {
  const width = told(GroundWord.windowWidth);
  const places = width * told(GroundWord.windowHeight);
  const across = floatIn(0, GroundWord.across);
  const down = floatIn(0, GroundWord.down);
  let tail = 0;
  for (let place = 0; place < places; place++) if (get<f32>(field, place) < Infinity) tail = enqueue(place, tail);
  for (let head = 0; head < tail; head++) {
    const place = <i32>get<u16>(Work.queue, head & QUEUE_MASK);
    const from = get<f32>(field, place);
    put<u8>(Work.queued, place, 0);
    tail = relax(field, place - 1, from, width, across, down, tail);
    tail = relax(field, place + 1, from, width, across, down, tail);
    tail = relax(field, place - width, from, 1, down, across, tail);
    tail = relax(field, place + width, from, 1, down, across, tail);
  }
}

/**
 * Walks down a field from a node to its source, by the steepest steps that cut no closed corner. It lists the middle of each
 * node, the first too, as two floats, and returns how many. `left` and `top` are those of the field's ring.
 */
export function descend(field: usize, width: i32, left: i32, top: i32, column: i32, row: i32, list: usize): i32 {
  const across: f32 = 1 / floatIn(0, GroundWord.across);
  const down: f32 = 1 / floatIn(0, GroundWord.down);
  const diagonal = (across * down) / sqrt(across * across + down * down);
  let count = 0;
  while (true) {
    put<f32>(list, count * 2, <f32>column + 0.5);
    put<f32>(list, count++ * 2 + 1, <f32>row + 0.5);
    const place = (row - top) * width + column - left;
    const own = get<f32>(field, place);
    const stepX = get<f32>(field, place - 1) < get<f32>(field, place + 1) ? -1 : 1;
    const stepY = get<f32>(field, place - width) < get<f32>(field, place + width) ? -1 : 1;
    const fallX = (own - get<f32>(field, place + stepX)) * across;
    const fallY = (own - get<f32>(field, place + stepY * width)) * down;
    const fall = max(fallX, fallY);
    if (!(fall > 0)) return count;
    const cuts =
      min(fallX, fallY) > -Infinity && (own - get<f32>(field, place + stepX + stepY * width)) * diagonal > fall;
    if (cuts || fallX >= fallY) column += stepX;
    if (cuts || fallX < fallY) row += stepY;
  }
}
