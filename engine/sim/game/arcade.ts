import { keepNames } from './keep-names.ts';
import type { Control } from '../rules/controls.ts';
import type { State } from './game.ts';
import type { Tick } from './tick.ts';

interface ArcadeTick extends Pick<Tick, 'states'> {
  input: { pressed(action: 'start' | 'pause'): boolean };
}

type Direction = 'left' | 'right' | 'up' | 'down';

/** The two actions that `arcadeStates` needs. */
export const arcadeActions: Record<'start' | 'pause', Control[]> = {
  start: ['Space', 'PadA'],
  pause: ['KeyP', 'PadStart', 'TouchPause'],
};

/** Four directions, by arrows, WASD, a gamepad's cross and left stick, and a stick on a touch screen. */
export const directionActions: Record<Direction, Control[]> = {
  left: ['ArrowLeft', 'KeyA', 'PadLeft', 'StickLeft', 'TouchLeft'],
  right: ['ArrowRight', 'KeyD', 'PadRight', 'StickRight', 'TouchRight'],
  up: ['ArrowUp', 'KeyW', 'PadUp', 'StickUp', 'TouchUp'],
  down: ['ArrowDown', 'KeyS', 'PadDown', 'StickDown', 'TouchDown'],
};

/** The same for a game on a grid: a slanted stick presses only its strongest way, and swipes count too. */
export const fourWayActions: Record<Direction, Control[]> = {
  left: ['ArrowLeft', 'KeyA', 'PadLeft', 'TiltLeft', 'TouchTiltLeft', 'SwipeLeft'],
  right: ['ArrowRight', 'KeyD', 'PadRight', 'TiltRight', 'TouchTiltRight', 'SwipeRight'],
  up: ['ArrowUp', 'KeyW', 'PadUp', 'TiltUp', 'TouchTiltUp', 'SwipeUp'],
  down: ['ArrowDown', 'KeyS', 'PadDown', 'TiltDown', 'TouchTiltDown', 'SwipeDown'],
};

function awaitStart({ input, states }: ArcadeTick): void {
  if (input.pressed('start')) states.restart('play');
}

/** After the end, a key that also plays, such as Space for firing, starts again only once it has been left alone for these seconds. */
const LAST_SHOTS = 0.75;

function awaitRestart(context: ArcadeTick): void {
  const { input, states, tick, world } = context as Tick;
  if (tick - states.enteredAt > LAST_SHOTS * world.tickRate || !input.isOnlyShared('start')) awaitStart(context);
  else if (input.presses.includes('start')) states.enteredAt = tick;
}

function awaitPause({ input, states }: ArcadeTick): void {
  // A tick that ends the game must not also pause it.
  if (input.pressed('pause') && states.pending.length === 0) states.push('paused');
}

function awaitResume({ input, states }: ArcadeTick): void {
  if (input.pressed('start') || input.pressed('pause')) states.pop();
}

/**
 * The four states of most games, around your `play`: `start` leaves the `menu` and restarts from `over`, and `pause`
 * lays `paused` over the game. End the game with `states.push('over')`.
 */
export function arcadeStates<Context extends ArcadeTick>(own: {
  play: State<Context>;
  menu?: State<Context>;
  /** In these two, `systems` replace the one that resumes or restarts. */
  paused?: State<Context>;
  over?: State<Context>;
}): Record<'menu' | 'play' | 'paused' | 'over', State<Context>> {
  return {
    menu: { ...own.menu, systems: [...(own.menu?.systems ?? []), awaitStart] },
    play: { ...own.play, systems: [...(own.play.systems ?? []), awaitPause] },
    paused: { freezesWorld: true, systems: [awaitResume], ...own.paused },
    over: { freezesWorld: true, systems: [awaitRestart], ...own.over },
  };
}

keepNames({ awaitStart, awaitRestart, awaitPause, awaitResume });
