import type { Kind, Tick } from '../sim/index.ts';
import { dynamicKindsOf } from './definition.ts';
import { JointType } from './layout.ts';
import type { Physics } from './physics.ts';

/** A press takes a body whose edge is within this many pixels. */
const REACH = 4;

/** Keeps one joint of a kind at the pointer while an action is held, if that began on a dynamic body. */
export function dragByPointer(physics: Physics, { world, input }: Tick, kind: Kind, action: string): void {
  const { settings } = physics.space;
  if (settings.joints.find((sort) => sort.kind === kind)?.type !== JointType.drag)
    throw new Error(`dragging takes a kind of joints of the type 'drag', and ${kind.name} is none.`);
  const [hands, { x, y }] = [world.pool(kind), input.pointer];
  const hand = hands.first();
  if (hand && input.down(action)) Object.assign(hand, { x, y });
  else hand?.destroy();
  if (hand?.alive || !input.pressed(action) || !input.down(action)) return;
  const body = physics.bodyAt({ x, y }, { reach: REACH, kinds: dynamicKindsOf(settings) });
  if (body) hands.add({ x, y, body } as never);
}
