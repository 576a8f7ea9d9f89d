import type { Tool } from '../extensions.ts';
import { extendPath, pathSoFar } from '../scene/paths.ts';
import { drawPath } from './level-overlay.ts';
import type { OwnAccess } from './own-access.ts';

/** A click within this many CSS pixels of a path's last point ends it. */
const ENDING = 5;

/** Adds a point to the selected entity's path with each click. */
export function createPathTool({ editor, work, settings, viewport }: OwnAccess, onEnd: () => void): Tool {
  const owner = () => work.selection.values().next().value!;
  const pointsSoFar = () => pathSoFar(work, owner(), settings.field);
  return {
    press: () => ({
      end(point) {
        const [last, next] = [pointsSoFar().at(-1)!, editor.snap(point)];
        if (Math.hypot(last.x - next.x, last.y - next.y) < ENDING * viewport.pixel) onEnd();
        else extendPath(work, owner(), settings.field, next);
      },
    }),
    draw: (pen, pointer) => pointer && drawPath(pen, [...pointsSoFar(), editor.snap(pointer)]),
  };
}
