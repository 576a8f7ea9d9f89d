import { defineKind, f32, handle, u8 } from 'emberfield/sim';

export const Fighter = defineKind('fighter', {
  capacity: { path: 'bots.count', plus: 100 },
  layer: 'fighters',
  radius: 'fighter.radius',
  body: { shape: 'circle' },
  fields: {
    human: u8,
    /** A human's number as a player. */
    seat: u8,
    goalX: f32,
    goalY: f32,
    /** The velocity of a knockback, or 0 when it walks. */
    knockX: f32,
    knockY: f32,
    /** Seconds. */
    slowLeft: f32,
  },
});

export const Fireball = defineKind('fireball', {
  internal: true,
  capacity: { path: 'bots.count', times: 8, plus: 4000 },
  layer: 'fireballs',
  radius: 'fireball.radius',
  body: { shape: 'circle', fast: true },
  fields: { owner: handle, rangeLeft: f32, aimX: f32, aimY: f32 },
  defaults: { tint: 'fireball.color' },
});
