// The one way by which a tool gets the mouse, whether it is the editor's own or a project's.
import type { Drag, Tool } from '../extensions.ts';
import type { ViewportTool } from './viewport.ts';

/** Runs a tool's code, and shows what it throws. */
export type Guard = <Result>(work: () => Result) => Result | undefined;

/** What the editor draws in a mode, under every tool. */
export interface Backdrop extends Pick<ViewportTool, 'aim' | 'draw'> {
  /** While it is, no tool works. */
  isLocked?(): boolean;
}

export function withTool(backdrop: Backdrop, tool: Tool | undefined, guard: Guard, isAnimated: boolean): ViewportTool {
  const use = <Result>(work: (tool: Tool) => Result) =>
    tool && !backdrop.isLocked?.() ? guard(() => work(tool)) : undefined;
  const guarded = (drag: Drag): Drag => ({
    move: (...values) => guard(() => drag.move?.(...values)),
    end: (...values) => guard(() => drag.end?.(...values)),
    cancel: () => guard(() => drag.cancel?.()),
    draw: (pen) => guard(() => drag.draw?.(pen)),
  });
  return {
    isAnimated,
    aim: (...values) => backdrop.aim?.(...values),
    hover: (point) => use((tool) => tool.hover?.(point) ?? 'crosshair') ?? '',
    press(...values) {
      const drag = use((tool) => tool.press(...values));
      return drag ? guarded(drag) : undefined;
    },
    draw(pen, pointer, frame) {
      backdrop.draw(pen, pointer, frame);
      use((tool) => tool.draw?.(pen, pointer));
    },
  };
}
