import type { Spot } from '../../protocol/view.ts';
import { pointersOf, type Button, type Stroke } from '../input/pointers.ts';
import type { Player } from '../player.ts';
import type { PagePoint } from '../screen/stage.ts';

/** A click, a tap or a drag on the picture, in world pixels. */
export interface Gesture {
  /** `hold` is a finger that rested before it moved or lifted. */
  button: Button;
  /** Where it began, which stays put as the camera moves, and where it is now. */
  from: Spot;
  to: Spot;
  isDrag: boolean;
  /** 2 for the second click or tap of a double one. */
  clicks: number;
  shift: boolean;
}

/** What the pointer is doing now, for `drawMarks` to show. */
export interface Gestures {
  /** The gesture that is under way. */
  readonly current: Gesture | undefined;
  /** Where the mouse is in the world, while it is over the picture, or a finger that holds. */
  readonly pointer: Spot | undefined;
}

/** Tells the view of each gesture as it ends. Escape, a second finger or a second button cancels one. None of it reaches the log. */
export function gestures(player: Player, onEnd: (gesture: Gesture) => void): Gestures {
  const pointers = pointersOf(player.screen.stage, player.controls, player.port.lifetime);
  const toWorld = ({ clientX, clientY }: PagePoint) => player.toWorld(clientX, clientY);
  let from = { x: 0, y: 0 };
  const gestureOf = ({ button, now, isDrag, clicks, shift }: Stroke) => ({
    button,
    from,
    to: toWorld(now),
    isDrag,
    clicks,
    shift,
  });
  player.controls.listen(['MouseLeft', 'MouseRight'], () => {}); // so that the browser's menu and the editor leave those alone
  pointers.onStart.add(({ start }) => (from = toWorld(start)));
  pointers.onEnd.add((stroke) => onEnd(gestureOf(stroke)));
  return {
    get current() {
      return pointers.stroke && gestureOf(pointers.stroke);
    },
    get pointer() {
      return pointers.hover && toWorld(pointers.hover);
    },
  };
}
