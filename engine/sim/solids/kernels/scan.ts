// Leads a trace past all that it may meet: the pieces in the lattices' cells along its way, and the solid entities that their grids find.
import { hasFlag, readShape, Shape } from '../../broadphase/kernels/body';
import { beginSearch, nextRow, targetIn } from '../../broadphase/kernels/gather';
import { Grid } from '../../broadphase/kernels/grid';
import { isDestroyed } from '../../broadphase/kernels/side';
import { BodyFlag } from '../../entities/layout';
import { get } from '../../memory/kernels/access';
import { LATTICES, LatticeValue, PieceValue, StopValue } from '../layout';
import { meetCircle, meetPiece } from './meet';
import { writePiece } from './piece';
import { bodyOf, setMovement, Trace, traceIn } from './trace';

/** A long way is searched in stretches of this many cells, and in no more than this many. */
const STRETCH_CELLS: f64 = 4;
const MAX_STRETCHES: f64 = 1024;

/** @inline */
export function addressAt(values: usize, index: i32): usize {
  return <usize>(<i32>get<f64>(values, index));
}

/** @inline */
export function latticeOf(lattices: usize, index: i32): usize {
  return lattices + index * LatticeValue.length * 8;
}

function scanLattice(trace: Trace, lattice: usize): void {
  const columns = <i32>get<f64>(lattice, LatticeValue.columns);
  const body = bodyOf(trace);
  const perWidth = get<f64>(lattice, LatticeValue.perWidth);
  const perHeight = get<f64>(lattice, LatticeValue.perHeight);
  const stepX = get<f64>(lattice, LatticeValue.stepX);
  const cells = addressAt(lattice, LatticeValue.cells);
  const nodes = addressAt(lattice, LatticeValue.nodes);
  const pieces = addressAt(lattice, LatticeValue.pieces);
  // From here on, lengths are in cells.
  let dx = trace.dx * perWidth;
  let dy = trace.dy * perHeight;
  let share: f64 = 1;
  if (abs(dx) + abs(dy) > STRETCH_CELLS) {
    share = 1 / min(ceil((abs(dx) + abs(dy)) / STRETCH_CELLS), MAX_STRETCHES);
    dx *= share;
    dy *= share;
  }
  const reachX = (trace.reachX + get<f64>(lattice, LatticeValue.overhangX)) * perWidth + abs(dx) / 2;
  const reachY = (trace.reachY + get<f64>(lattice, LatticeValue.overhangY)) * perHeight + abs(dy) / 2;
  let x = (body.x - get<f64>(lattice, LatticeValue.left)) * perWidth + dx / 2;
  let y = (body.y - get<f64>(lattice, LatticeValue.top)) * perHeight + dy / 2;
  for (let done: f64 = 0; done < 1 && done <= trace.order; done += share, x += dx, y += dy) {
    const left = max(<i32>floor(x - reachX), 0);
    const right = min(<i32>floor(x + reachX), columns - 1);
    const bottom = min(<i32>floor(y + reachY), <i32>get<f64>(lattice, LatticeValue.rows) - 1);
    for (let row = max(<i32>floor(y - reachY), 0); row <= bottom; row++)
      for (let column = left; column <= right; column++)
        for (let node = get<i32>(cells, row * columns + column); node != 0; node = get<i32>(nodes, node * 2 + 1)) {
          const piece = pieces + get<i32>(nodes, node * 2);
          if ((<i32>get<f64>(piece, PieceValue.openTo)) & trace.passes) continue;
          const isFirst = meetPiece(
            trace,
            piece,
            body.x - stepX * column,
            body.y - get<f64>(lattice, LatticeValue.stepY) * row,
          );
          if (!isFirst) continue;
          trace.pool = 0;
          trace.column = stepX > 0 ? column : -1;
          trace.row = stepX > 0 ? row : -1;
        }
  }
}

/** @inline */
export function scanLattices(trace: Trace, lattices: usize): void {
  for (let index = 0; lattices && index < LATTICES; index++)
    if (get<f64>(latticeOf(lattices, index), LatticeValue.columns) > 0) scanLattice(trace, latticeOf(lattices, index));
}

/** Which solid entities a trace takes in, and where. */
export enum Among {
  /** All, where they are now. */
  all,
  still,
  /** Those that have moved, from where they were, along their movement as the body sees it. */
  passing,
  /** Those that have moved, where they were. */
  earlier,
}

function meetEntity(trace: Trace, solid: Shape, isOneWay: bool): bool {
  const body = bodyOf(trace);
  const piece = changetype<usize>(body) + offsetof<Shape>();
  const x = body.x - solid.x;
  const y = body.y - solid.y;
  if (solid.radius == 0) return meetPiece(trace, writePiece(piece, solid, isOneWay), x, y);
  if (body.radius > 0)
    return meetCircle(trace, writePiece(piece, solid, isOneWay), x, y, body.radius + solid.radius, 1);
  return meetCircle(trace, writePiece(piece, body, isOneWay), -x, -y, solid.radius, -1);
}

/** `stop` is as `StopValue` says. Its grids hold each solid's whole movement. */
export function scanEntities(local: usize, stop: usize, among: Among): void {
  const trace = traceIn(local);
  const body = bodyOf(trace);
  const solid = targetIn(local);
  const dx = trace.dx;
  const dy = trace.dy;
  for (let kind = 0; kind < <i32>get<f64>(stop, StopValue.solidKinds); kind++) {
    const pool = addressAt(stop, StopValue.length + kind * 2);
    const grid = changetype<Grid>(addressAt(stop, StopValue.length + kind * 2 + 1));
    const search = beginSearch(
      local,
      grid,
      body.x + dx / 2,
      body.y + dy / 2,
      trace.reachX + abs(dx) / 2,
      trace.reachY + abs(dy) / 2,
    );
    for (let row = nextRow(search, -1); row >= 0; row = nextRow(search, row)) {
      readShape(solid, pool, row, true);
      const hasMoved = solid.moveX != 0 || solid.moveY != 0;
      if (isDestroyed(pool, row) || (among != Among.all && hasMoved == (among == Among.still))) continue;
      if (among == Among.all) {
        solid.x += solid.moveX;
        solid.y += solid.moveY;
      } else if (among == Among.passing) setMovement(trace, dx - solid.moveX, dy - solid.moveY);
      if (!meetEntity(trace, solid, hasFlag(pool, BodyFlag.isOneWay))) continue;
      trace.pool = pool;
      trace.entity = row;
      trace.column = trace.row = -1;
    }
  }
}
