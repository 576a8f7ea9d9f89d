import type { Drag, Tool, WorldPoint } from '../extensions.ts';
import type { ViewportTool } from './viewport.ts';

/** Runs a project's code, and shows what it throws. */
export type Guard = <Result>(work: () => Result) => Result | undefined;

/** A project's tool, over what the editor draws in that mode anyway. */
export function withProjectTool(base: ViewportTool, tool: Tool, guard: Guard): ViewportTool {
  const guarded = (drag: Drag): Drag => ({
    move: (...values) => guard(() => drag.move?.(...values)),
    end: (...values) => guard(() => drag.end?.(...values)),
    cancel: () => guard(() => drag.cancel?.()),
    draw: (pen) => guard(() => drag.draw?.(pen)),
  });
  return {
    isAnimated: true,
    aim: (...values) => base.aim?.(...values),
    hover: (point: WorldPoint) => guard(() => tool.hover?.(point)) ?? 'crosshair',
    press: (...values) => guarded(guard(() => tool.press(...values)) ?? {}),
    draw(pen, pointer, frame) {
      base.draw(pen, pointer, frame);
      guard(() => tool.draw?.(pen, pointer));
    },
  };
}
