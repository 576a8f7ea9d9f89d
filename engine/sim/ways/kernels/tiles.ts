// Turns the distances over a sector into a flow tile: for each node, the way in which they fall fastest.
import { floatIn, get, put } from '../../memory/kernels/access';
import { Flow, GroundWord, Heading, PATCHES, WAYS_TO_SIDE, Work } from '../layout';
import { headingOf, stepAcross, stepDown } from './headings';
import { costOfLine } from './lines';
import { costAt, told } from './march';

/** Within this many nodes of the goal, each looks whether a straight line is as good as its way. */
const IN_SIGHT = 12;
/** A straight line is as good as a way if it costs at most this many times as much. */
const AS_GOOD: f32 = 1.02;
/** Patches look for the goal up to this many sectors away. Their line ends this many half patches short of it, where it may stand by a wall. */
const PATCH_SIGHT: f64 = 5;
const SHORT_OF_GOAL: f64 = 3;
/** A body anywhere in a node must clear the walls, so the line is as wide as one. */
const HALF_NODE: f64 = 0.499;
/** Further off, gates bend a way by up to this much: as a share of its length, and as the cosine of its angle. It then counts as straight. */
const MOST_DETOUR: f32 = 0.14;
const LEAST_COSINE: f32 = 0.9;

/** The bits of a node's neighbours that are open, clockwise from the right. With a `cost`, only those of that cost count. */
function neighboursOf(column: i32, row: i32, cost: i32): i32 {
  let bits = 0;
  for (let turn = 0; turn < 8; turn++) {
    const other = costAt(column + stepAcross(turn), row + stepDown(turn));
    bits |= i32(cost ? other == cost : other != 0) << turn;
  }
  return bits;
}

/** @inline */
function walkOf(length: f32): u32 {
  const cell = min(floatIn(0, GroundWord.across), floatIn(0, GroundWord.down));
  return (<u32>min<f32>(length / cell, 0xff)) << Flow.walkShift;
}

function closedFlow(field: usize, place: i32, width: i32, column: i32, row: i32, goalCost: i32): u32 {
  let least: f32 = Infinity;
  for (let turn = 0; turn < 8; turn++) {
    const cost = <f32>max(costAt(column + stepAcross(turn), row + stepDown(turn)), goalCost);
    least = min(least, get<f32>(field, place + stepAcross(turn) + stepDown(turn) * width) / cost);
  }
  return Flow.isClosed | walkOf(least) | neighboursOf(column, row, 0);
}

function openFlow(
  field: usize,
  place: i32,
  width: i32,
  column: i32,
  row: i32,
  toX: i32,
  toY: i32,
  goalCost: i32,
  even: i32,
  patch: f32,
): u32 {
  const own = get<f32>(field, place);
  const cost = costAt(column, row);
  const stepX = get<f32>(field, place - 1) < get<f32>(field, place + 1) ? -1 : 1;
  const stepY = get<f32>(field, place - width) < get<f32>(field, place + width) ? -1 : 1;
  const besideX = get<f32>(field, place + stepX);
  const besideY = get<f32>(field, place + stepY * width);
  const walk = walkOf(own / <f32>max(cost, goalCost));
  if (min(own, min(besideX, besideY)) == 0 || own == Infinity) return walk;

  const across = floatIn(0, GroundWord.across);
  const down = floatIn(0, GroundWord.down);
  const x = max<f32>(own - besideX, 0) / across;
  const y = max<f32>(own - besideY, 0) / down;
  const dx = <f32>toX * across;
  const dy = <f32>toY * down;
  const straight = sqrt(dx * dx + dy * dy);
  if (straight > 0 && max(abs(toX), abs(toY)) <= IN_SIGHT) {
    const fromX = <f64>column + 0.5;
    const fromY = <f64>row + 0.5;
    if (costOfLine(fromX, fromY, fromX + toX, fromY + toY, HALF_NODE, HALF_NODE, even) <= own * AS_GOOD)
      return walkOf(straight);
  } else if (straight * patch <= own * AS_GOOD && (even || neighboursOf(column, row, cost) == 0xff))
    return walkOf(straight);
  else if (
    abs(own - straight * <f32>cost) < own * MOST_DETOUR &&
    x * <f32>stepX * dx + y * <f32>stepY * dy > LEAST_COSINE * straight * sqrt(x * x + y * y) &&
    neighboursOf(column, row, cost) == 0xff
  )
    return walkOf(straight);

  // A way between two open neighbours never leads into a closed corner, and one along an axis passes a corner at the node's middle.
  const isAcross = x >= y;
  if (costAt(column + stepX, row + stepY) == 0 || min(x, y) == 0) {
    const heading = isAcross ? (stepX > 0 ? Heading.right : Heading.left) : stepY > 0 ? Heading.down : Heading.up;
    const open = neighboursOf(column, row, 0) * 0x10101;
    const ahead = (((heading - Heading.right) / WAYS_TO_SIDE) << 1) + 8;
    const hasCorner = ((open >> (ahead + 1)) & 3) == 2 || ((open >> (ahead - 2)) & 3) == 1;
    return walk | heading | (hasCorner ? Flow.isTight : 0);
  }
  return walk | headingOf(x * <f32>stepX, y * <f32>stepY);
}

/** Writes the patches of a sector, by its first node and its side. One that does not see the goal gets Infinity. */
export function lookFromPatches(left: i32, top: i32, side: i32, goalColumn: i32, goalRow: i32, even: i32): void {
  const half = <f64>side / (PATCHES * 2);
  const goalX = <f64>goalColumn + 0.5;
  const goalY = <f64>goalRow + 0.5;
  for (let patch = 0; patch < PATCHES * PATCHES; patch++) {
    const x = <f64>left + half * <f64>((patch % PATCHES) * 2 + 1);
    const y = <f64>top + half * <f64>((patch / PATCHES) * 2 + 1);
    const nodes = max(abs(goalX - x), abs(goalY - y));
    const share = max<f64>(1 - (half * SHORT_OF_GOAL) / nodes, 0);
    const wide = half - (0.5 - HALF_NODE);
    const sees =
      goalColumn >= 0 &&
      share > 0 &&
      nodes < <f64>side * PATCH_SIGHT &&
      costOfLine(x, y, x + (goalX - x) * share, y + (goalY - y) * share, wide, wide, 1) < Infinity;
    const cost = sees ? costOfLine(x, y, goalX, goalY, HALF_NODE, HALF_NODE, even) : Infinity;
    const length = sqrt(
      squareOf((goalX - x) * floatIn(0, GroundWord.across)) + squareOf((goalY - y) * floatIn(0, GroundWord.down)),
    );
    put<f32>(Work.patches, patch, <f32>(cost / length));
  }
}

/** @inline */
function squareOf(value: f64): f64 {
  return value * value;
}

/**
 * Writes the tile of the open window, whose distances are in the working field. A goal of one place gives its node, and one of
 * several gives −1. Walks are measured in cells of `goalCost`, or of their own if that is dearer.
 */
export function writeTile(goalColumn: i32, goalRow: i32, goalCost: i32, even: i32): void {
  const width = told(GroundWord.windowWidth);
  const side = width - 2;
  let node = 0;
  for (let down = 1; down < width - 1; down++)
    for (let across = 1; across < width - 1; across++) {
      const place = down * width + across;
      const column = told(GroundWord.windowColumn) + across;
      const row = told(GroundWord.windowRow) + down;
      const toX = goalColumn < 0 ? 0 : goalColumn - column;
      const toY = goalColumn < 0 ? 0 : goalRow - row;
      const patch = get<f32>(Work.patches, (((down - 1) * PATCHES) / side) * PATCHES + ((across - 1) * PATCHES) / side);
      const flow = get<u8>(Work.costs, place)
        ? openFlow(Work.field, place, width, column, row, toX, toY, goalCost, even, patch)
        : closedFlow(Work.field, place, width, column, row, goalCost);
      put<u32>(Work.tile, node++, flow);
    }
}
