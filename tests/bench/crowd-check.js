import assert from 'node:assert/strict';

/** The summed overlap of circles of radius 4, for each circle. */
function meanOverlap(bodies) {
  const cells = new Map();
  const key = (x, y) => Math.floor(y / 8) * 1e6 + Math.floor(x / 8);
  let sum = 0;
  for (const body of bodies) {
    for (const dy of [-8, 0, 8]) {
      for (const dx of [-8, 0, 8]) {
        for (const other of cells.get(key(body.x + dx, body.y + dy)) ?? [])
          sum += Math.max(0, 8 - Math.hypot(body.x - other.x, body.y - other.y));
      }
    }
    const own = key(body.x, body.y);
    if (cells.has(own)) cells.get(own).push(body);
    else cells.set(own, [body]);
  }
  return sum / bodies.length;
}

/** Throws unless a side really did the crowd's work: its bodies moved, stayed inside and were pushed apart. */
export function checkCrowd(label, start, end, side) {
  const share = (test) => end.filter(test).length / start.length;
  assert.equal(end.length, start.length, `${label} lost bodies`);
  assert.equal(
    share(({ x, y }) => Math.min(x, y) > -4 && Math.max(x, y) < side + 4),
    1,
    `${label} let bodies out`,
  );
  assert.ok(
    share(({ x, y }, index) => Math.hypot(x - start[index].x, y - start[index].y) > 1) > 0.9,
    `${label} did not move its bodies`,
  );
  const [before, after] = [meanOverlap(start), meanOverlap(end)];
  assert.ok(after < before / 4, `${label} did not separate its bodies: overlap went from ${before} to ${after}`);
}
