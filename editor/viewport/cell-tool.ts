// Painting a grid's cells, in a scene or in the running game.
import type { CellStroke } from '../../engine/formats/cells.ts';
import type { Vocabulary } from '../../engine/formats/scene.ts';
import { InputError } from '../../engine/config/input-error.ts';
import type { Drag, Tool } from '../extensions.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { Point } from '../scene/geometry.ts';
import { cornerOf, pointOf } from '../scene/solids.ts';
import { INK } from './pen.ts';
import type { ToolSettings } from './tool-settings.ts';

/** A stroke gets another point once the pointer has gone this share of the radius. */
const STEP = 0.25;

/** `extend` hears of each new point, which is then the stroke's last. */
type StrokeTaker = (grid: string, stroke: CellStroke) => Pick<Drag, 'end' | 'draw'> & { extend?(): void };

function createCellTool(settings: ToolSettings, vocabulary: () => Vocabulary, take: StrokeTaker): Tool {
  return {
    press(point) {
      const { cellValue: value, cellRadius: radius } = settings;
      const grid = settings.gridIn(vocabulary());
      const [least, most] = vocabulary().grids.get(grid)!;
      if (value < least || value > most) throw new InputError(`A cell of ${grid} holds from ${least} to ${most}.`);
      const stroke: CellStroke = { value, radius, line: [cornerOf(point)] };
      const { extend, end, draw } = take(grid, stroke);
      const reach = (next: Point, least: number) => {
        const [x, y] = stroke.line.at(-1)!;
        if (Math.hypot(next.x - x, next.y - y) <= least) return;
        stroke.line.push(cornerOf(next));
        extend?.();
      };
      extend?.();
      return {
        draw,
        move: (next) => reach(next, radius * STEP),
        end(next, hasMoved, event) {
          if (hasMoved) reach(next, 1);
          end?.(next, hasMoved, event);
        },
      };
    },
    draw: (pen, pointer) =>
      pointer && pen.stroke(INK.selection, () => pen.circle(pointer.x, pointer.y, settings.cellRadius)),
  };
}

/** The stroke goes into the scene when it ends, as one step. */
export function createSceneCellTool({ document, run }: EditedScene, settings: ToolSettings): Tool {
  return createCellTool(
    settings,
    () => run.game.vocabulary,
    (grid, stroke) => ({
      end: () => document.setSetting(['grids', grid], [...(document.scene.grids?.[grid] ?? []), stroke]),
      draw(pen) {
        const points = stroke.line.map(pointOf);
        pen.context.save();
        pen.context.lineCap = pen.context.lineJoin = 'round';
        pen.stroke(`${INK.selection}66`, () => pen.line(points[0], ...points), {
          width: Math.max((stroke.radius * 2) / pen.pixel, 1),
        });
        pen.context.restore();
      },
    }),
  );
}

/** Each piece of the stroke is painted at once. `gesture` is the same for all of them. */
export function createLiveCellTool(
  settings: ToolSettings,
  vocabulary: () => Vocabulary,
  paint: (grid: string, piece: CellStroke, gesture: unknown) => void,
): Tool {
  return createCellTool(settings, vocabulary, (grid, stroke) => ({
    extend: () => paint(grid, { ...stroke, line: stroke.line.slice(-2) }, stroke),
  }));
}
