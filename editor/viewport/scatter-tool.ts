import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Drag, Tool } from '../extensions.ts';
import type { Point } from '../scene/geometry.ts';
import type { Stamp } from '../scene/prefabs.ts';
import { withCopies, type OwnAccess } from './own-access.ts';
import { INK } from './pen.ts';

const MAX_STROKE = 200_000;

/** Scatters what the palette has chosen with a brush. */
export function createScatterTool(own: OwnAccess): Tool {
  const { settings } = own;
  return {
    press: (point) => settings.stamp && startStroke(own, point, settings.stamp),
    draw: (pen, pointer) =>
      pointer && pen.stroke(INK.selection, () => pen.circle(pointer.x, pointer.y, settings.brushRadius)),
  };
}

/** Dabs along the pointer's way, a radius apart. The whole stroke is one step. */
function startStroke(own: OwnAccess, from: Point, stamp: Stamp): Drag {
  const { work, settings } = own;
  const { brushRadius, brushCount } = settings;
  const { world } = work;
  const places = new Map<string, JsonObject[]>();
  const trace = new Path2D();
  const dot = 2 * own.viewport.pixel;
  let last = from;
  const dab = (centre: Point) => {
    last = centre;
    for (let made = 0; made < brushCount && places.size < MAX_STROKE; made++) {
      const [angle, reach] = [Math.random() * 2 * Math.PI, Math.sqrt(Math.random()) * brushRadius];
      const { x, y } = own.editor.snap({
        x: centre.x + Math.cos(angle) * reach,
        y: centre.y + Math.sin(angle) * reach,
      });
      if (x < world.left || x > world.right || y < world.top || y > world.bottom) continue;
      const copies = withCopies(own, { x, y });
      places.set(String(copies.map((copy) => `${copy.x} ${copy.y}`).sort()), copies);
      for (const copy of copies) trace.rect(copy.x - dot, copy.y - dot, dot * 2, dot * 2);
    }
  };
  dab(from);
  return {
    move(point) {
      for (let way; (way = Math.hypot(point.x - last.x, point.y - last.y)) >= brushRadius;) {
        dab({
          x: last.x + ((point.x - last.x) * brushRadius) / way,
          y: last.y + ((point.y - last.y) * brushRadius) / way,
        });
      }
    },
    draw({ context }) {
      context.fillStyle = INK.selection;
      context.fill(trace);
    },
    end: () => places.size > 0 && work.place('scatter', stamp, 'entities', [...places.values()]),
  };
}
