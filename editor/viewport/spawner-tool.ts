import type { Drag, Tool } from '../extensions.ts';
import { boxBetween, centreOf, tidy, type Point } from '../scene/geometry.ts';
import type { Stamp } from '../scene/prefabs.ts';
import { boxing } from './handle.ts';
import { snapEdge, withCopies, type OwnAccess } from './own-access.ts';
import { INK } from './pen.ts';

/** Drags out an area that spawns what the palette has chosen. */
export function createSpawnerTool(own: OwnAccess): Tool {
  return { press: (point) => own.settings.stamp && startSpawner(own, point, own.settings.stamp) };
}

function startSpawner(own: OwnAccess, from: Point, stamp: Stamp): Drag {
  const { work, settings } = own;
  const add = ({ left, top, right, bottom } = boxBetween(own.editor.snap(from), own.editor.snap(from))) => {
    const [width, height] = [tidy(right - left), tidy(bottom - top)];
    const spawners = withCopies(own, centreOf({ left, top, right, bottom })).map(({ x, y }) => ({
      area: { x: tidy(x - width / 2), y: tidy(y - height / 2), width, height },
      count: 5,
      rate: 0,
    }));
    work.select(work.place('add spawner', stamp, 'spawners', spawners));
    settings.change({ tool: 'select' });
  };
  return boxing(from, INK.spawner, add, (point) => snapEdge(own, point));
}
