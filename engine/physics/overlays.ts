// What the editor draws of physics: shapes, contacts, and who sleeps.
import { f32, type OverlayPen, type Pool } from '../sim/index.ts';
import type { BodySort } from './definition.ts';
import { BodyType, HullValue, PlanWord } from './layout.ts';
import type { Physics } from './physics.ts';
import { columnsOf, tableOf, writePlan } from './tables.ts';

const [SHAPE, ASLEEP, AWAKE, CONTACT] = [0xb78cff, 0x6b8cff, 0xffe36e, 0xff6b5e];
const MOST_POINTS = 4000;
/** A contact's normal is drawn this many pixels to each side. */
const NORMAL_PIXELS = 2.5;

function traceHull(pen: OverlayPen, hull: Float32Array, tint: number): void {
  const [corners, radius] = [hull[HullValue.corners], hull[HullValue.radius]];
  for (let at = 0; at < corners; at++) {
    const [x, y, next] = [hull[HullValue.x + at], hull[HullValue.y + at], (at + 1) % corners];
    const [toX, toY] = [hull[HullValue.x + next], hull[HullValue.y + next]];
    const [outX, outY] = [hull[HullValue.normalX + at] * radius, hull[HullValue.normalY + at] * radius];
    if (x === toX && y === toY) pen.circle(x, y, radius, tint);
    else pen.line(x + outX, y + outY, toX + outX, toY + outY, tint);
  }
}

/** Outlines those in view for which `tintOf` gives a colour. */
function traceBodies(
  { space }: Physics,
  pen: OverlayPen,
  tintOf: (sort: BodySort, pool: Pool, row: number) => number | undefined,
): void {
  writePlan(space);
  const address = space.words[PlanWord.impacts];
  const hull = space.memory.view(f32, address, HullValue.length);
  space.settings.bodies.forEach((sort, number) => {
    const pool = space.world.pool(sort.kind);
    for (const row of pen.rowsInView(pool)) {
      const tint = tintOf(sort, pool, row);
      for (let part = 0; tint !== undefined && part < (sort.parts?.count ?? 1); part++) {
        space.run('hullOf', 1, 1, tableOf(space, number), row, part, address);
        traceHull(pen, hull, tint);
      }
    }
  });
}

export const OVERLAYS = {
  /** The editor itself draws a kind's own body. */
  shapes: (physics: Physics, pen: OverlayPen) => traceBodies(physics, pen, ({ parts }) => parts && SHAPE),

  sleep: (physics: Physics, pen: OverlayPen) =>
    traceBodies(physics, pen, ({ type }, pool, row) => {
      if (type !== BodyType.dynamic) return undefined;
      return columnsOf(pool).asleep[row] ? ASLEEP : AWAKE;
    }),

  contacts({ space, stepper }: Physics, pen: OverlayPen): void {
    if (!stepper.survey()) return;
    const [{ left, top, right, bottom }, address] = [pen.view, space.words[PlanWord.batches]];
    const count = space.call('listPoints', left, top, right, bottom, address, MOST_POINTS + 1);
    const points = space.memory.view(f32, address, count * 4);
    for (let at = 0; at < points.length; at += 4) {
      const [x, y, dx, dy] = [
        points[at],
        points[at + 1],
        points[at + 2] * NORMAL_PIXELS,
        points[at + 3] * NORMAL_PIXELS,
      ];
      pen.line(x - dx, y - dy, x + dx, y + dy, CONTACT);
    }
  },
};
