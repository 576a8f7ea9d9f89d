// One position that is NaN or infinite would spread to every body near it, so it stops the game where it arose.
import { LIGHT_ROWS, type Heap } from '../memory/heap.ts';
import type { Pool } from './pool.ts';

/** Past this many rows a second pass over memory would show in the tick, and a bad velocity is found once it has moved. */
const MOST_VELOCITIES = 20_000;

/** Throws for the first living entity whose position or velocity is not finite. It costs a pass over two or four columns. */
export function assertFinitePositions(heap: Heap, pool: Pool): void {
  const { x, y, vx, vy } = pool.columns;
  const { count } = pool;
  const checksSpeed = count <= MOST_VELOCITIES;
  const mayBeWild = (across: Float32Array, down: Float32Array) =>
    heap.inChunks('mayBeWild', count, LIGHT_ROWS * 2, across.byteOffset, down.byteOffset);
  if (!mayBeWild(x, y) && !(checksSpeed && mayBeWild(vx, vy))) return;
  for (let row = 0; row < count; row++) {
    if (!pool.isAlive(row) || Number.isFinite(x[row] + y[row] + (checksSpeed ? vx[row] + vy[row] : 0))) continue;
    throw new RangeError(
      `${pool.kind.name} ${pool.handle(row)} (row ${row}) has the position (${x[row]}, ${y[row]}) and the velocity (${vx[row]}, ${vy[row]}). Both must be finite: look for a division by 0.`,
    );
  }
}
