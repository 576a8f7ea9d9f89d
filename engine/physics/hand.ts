// The editor's hold on a body in the running game.
import { hypot, type Grip, type World } from '../sim/index.ts';
import { weigh } from './bodies.ts';
import { turned } from './joints.ts';
import type { Workspace } from './workspace.ts';

export interface Hand extends Grip {
  handle: number;
  /** It lets go at this tick unless it is renewed, as it is not in a run that was rewound to the middle of a drag. */
  until: number;
}

const LASTING_SECONDS = 0.5;
/** The share of the way to the hand that the held point is sent in a tick, and the share of its spin that a body keeps. */
const [CLOSING, KEPT_SPIN] = [0.3, 0.9];
/** The most px/s that it adds in a tick, so that what is dragged at a wall crushes nothing. */
const MOST_GAIN = 400;

export const handOf = ({ ticks, tickRate }: World, handle: number, grip: Grip): Hand => ({
  ...grip,
  handle,
  until: ticks + Math.ceil(LASTING_SECONDS * tickRate),
});

/** Gives the held point the velocity that takes it towards the hand. Returns whether it still holds. */
export function pull(space: Workspace, hand: Hand): boolean {
  const weighed = weigh(space, hand.handle);
  if (!weighed?.perMass || space.world.ticks >= hand.until) return false;
  const { body, centre, perMass, perInertia } = weighed;
  const [grip, rate] = [turned(hand.across, hand.down, body.angle), CLOSING * space.world.tickRate];
  const [armX, armY] = [body.x + grip.x - centre.x, body.y + grip.y - centre.y];
  const spin = body.spin * KEPT_SPIN;
  const lackX = (hand.x - body.x - grip.x) * rate - (body.vx - spin * armY);
  const lackY = (hand.y - body.y - grip.y) * rate - (body.vy + spin * armX);
  const ratio = perInertia / perMass;
  const turning = (ratio * (armX * lackY - armY * lackX)) / (1 + ratio * (armX * armX + armY * armY));
  const [gainX, gainY] = [lackX + turning * armY, lackY - turning * armX];
  const share = MOST_GAIN / Math.max(hypot(gainX, gainY), MOST_GAIN);
  Object.assign(body, { vx: body.vx + gainX * share, vy: body.vy + gainY * share, spin: spin + turning * share });
  return true;
}
