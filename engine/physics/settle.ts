// A tick of the editor's Settle, in which nothing is driven.
import type { Tick } from '../sim/index.ts';
import type { BodyEntity } from './bodies.ts';
import { jointsOf, travelOf } from './joints.ts';
import { BodyType, JointProperty } from './layout.ts';
import type { Physics } from './physics.ts';

/** Motors brake, and what has fallen far out of the world is destroyed. Returns whether all else sleeps. */
export function settle(physics: Physics, { world, dt, profile }: Tick): boolean {
  const { space } = physics;
  const joints = space.settings.joints.map((sort) => ({
    ...sort,
    properties: sort.properties.with(JointProperty.motorSpeed, 0),
  }));
  space.settings = { ...space.settings, sleep: true, joints };
  const isFarOut = (place: number, side: number) => place < -side || place > side * 2;
  let rests = true;
  for (const { kind, type } of space.settings.bodies)
    for (const body of world.pool(kind) as unknown as Iterable<BodyEntity>) {
      if (type !== BodyType.dynamic) Object.assign(body, { vx: 0, vy: 0, spin: 0 });
      else if (isFarOut(body.x, world.width) || isFarOut(body.y, world.height)) body.destroy();
      else rests &&= body.asleep === 1;
    }
  physics.step(dt, profile);
  for (const sort of joints) for (const link of jointsOf(space, sort)) link.startsAt = travelOf(space, link, sort);
  return rests;
}
