import { f32, field, handle, u32, u8 } from '../sim/index.ts';

const hidden = { hidden: true };

/** The fields that a kind of physical bodies needs: `fields: { ...dynamics }`. */
export const dynamics = {
  /** Radians a second, clockwise. */
  spin: field(f32, { unit: 'rad/s', help: 'How fast it turns, clockwise.' }),
  /** 1 while it sleeps. Any change of its place, size or velocity wakes it, and so does a 0 here. */
  asleep: field(u8, hidden),
  /** The rest are physics' own. */
  island: field(u32, hidden),
  stillFor: field(u8, hidden),
  firstContact: field(u32, hidden),
  restingPose: field(u32, hidden),
};

/** The fields that a kind of joints needs: `fields: { ...joint }`. */
export const joint = {
  /** What it holds. With none, it finds that and its base by where it lies. */
  body: field(handle, { help: 'What it holds. With none, it holds what it lies on.' }),
  /** What it holds that to, or 0 for the ground. */
  base: field(handle, { help: 'What it holds that to. With none, it is the ground.' }),
  /** How far it has already turned, slid or stretched when it takes hold. Limits and springs count from 0. */
  startsAt: field(f32, {
    help: 'How far it has already turned, slid or stretched. A rope with −20 has 20 px of slack.',
  }),
  /** The force that it bore in the last step. */
  load: field(f32, { help: 'The force that it bore in the last step.' }),
  /** The rest are physics' own. */
  heldBody: field(handle, hidden),
  heldBase: field(handle, hidden),
  bodyX: field(f32, hidden),
  bodyY: field(f32, hidden),
  baseX: field(f32, hidden),
  baseY: field(f32, hidden),
  restAngle: field(f32, hidden),
  restLength: field(f32, hidden),
  axis: field(f32, hidden),
  settings: field(u32, hidden),
  held: field(f32, hidden),
  heldAcross: field(f32, hidden),
  heldByMotor: field(f32, hidden),
  heldBySpring: field(f32, hidden),
  heldByLower: field(f32, hidden),
  heldByUpper: field(f32, hidden),
};
