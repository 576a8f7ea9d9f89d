// Pushing bodies out of solid ones, by the shortest way. It writes only the rows that it is given.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { readShape, Shape } from './body';
import { hasCandidate, probeIn, searchAlongProbe, takeCandidate, targetIn } from './gather';
import { Grid } from './grid';
import { firstOverlap } from './overlap';
import { isDestroyed } from './side';

/** The most stretches into which a fast body's movement is cut. */
const MAX_STRETCHES: f64 = 256;

function leave(probe: Shape, target: Shape): void {
  const x = probe.x - target.x;
  const y = probe.y - target.y;
  const radius = probe.radius + target.radius;
  const gapX = abs(x) - probe.halfWidth - target.halfWidth;
  const gapY = abs(y) - probe.halfHeight - target.halfHeight;
  if (gapX > 0 && gapY > 0) {
    const push = radius / sqrt(gapX * gapX + gapY * gapY) - 1;
    probe.x += copysign(gapX * push, x);
    probe.y += copysign(gapY * push, y);
  } else if (gapX > gapY) probe.x += copysign(radius - gapX, x);
  else probe.y += copysign(radius - gapY, y);
}

/**
 * Pushes each row out of the solids that it overlaps, one after another. Deep inside a solid the shortest way out is its
 * far side, so a fast body goes over its movement again, in stretches of half its own smaller half.
 */
export function pushOut(first: i32, end: i32, local: usize, pool: usize, solids: usize, grid: Grid): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const probe = probeIn(local);
  const target = targetIn(local);
  for (let row = first; row < end; row++) {
    readShape(probe, pool, row, addressIn(pool, PoolWord.fast) != 0);
    if (!hasCandidate(searchAlongProbe(local, grid, 0, 1))) continue;
    const endX = probe.x + probe.moveX;
    const endY = probe.y + probe.moveY;
    const stride = (min(probe.halfWidth, probe.halfHeight) + probe.radius) / 2 + 0.001; // never 0, for a body of no size
    const stretches = <i32>min(max(abs(probe.moveX), abs(probe.moveY)) / stride, MAX_STRETCHES) + 1;
    const stepX = probe.moveX / stretches;
    const stepY = probe.moveY / stretches;
    probe.moveX = probe.moveY = 0;
    for (let stretch = 0; stretch < stretches; stretch++) {
      probe.x += stepX;
      probe.y += stepY;
      for (const search = searchAlongProbe(local, grid, 0, 1); hasCandidate(search);) {
        const solid = takeCandidate(search).row;
        readShape(target, solids, solid, false);
        if (!isDestroyed(solids, solid) && firstOverlap(probe, target) == 0) leave(probe, target);
      }
    }
    put<f32>(x, row, <f32>(<f64>get<f32>(x, row) + probe.x - endX));
    put<f32>(y, row, <f32>(<f64>get<f32>(y, row) + probe.y - endY));
  }
}
