import { defineKind, f32, u8 } from 'emberfield/sim';

export const Witch = defineKind('witch', {
  capacity: 4,
  sprite: 'ride',
  layer: 'forest',
  size: 80,
  foot: 0.35,
  body: { shape: 'box', width: 0.35, height: 0.45, fast: true },
  fields: { life: f32 },
  defaults: { life: 'witch.life' },
});

export const Herb = defineKind('herb', {
  sprite: 'sway',
  layer: 'forest',
  size: 56,
  foot: 0.34,
  body: { shape: 'circle', diameter: 0.8 },
  fields: {
    /** 1 for one sown at random, which moves out from behind trunks and leaves. */
    wild: u8,
    /** 1 once its place is known to be within her reach. */
    rooted: u8,
  },
});

export const Stage = { bubbles: 0, abroad: 1, popped: 2 };

export const Monster = defineKind('monster', {
  // The top of the range of `monsters.max`, which can be raised while the game runs.
  capacity: 240_000,
  sprite: 'appear',
  layer: 'monsters',
  size: 64,
  body: { shape: 'circle', diameter: 0.52 },
  fields: {
    stage: u8,
    /** One of `Breed`, or 0 to take one at random. */
    breed: u8,
    /** The share that has passed of its present swing. */
    phase: f32,
    /** The share that has passed of the time to its next shot. */
    charge: f32,
  },
});

/** The aim is a direction of length 1. */
const missileFields = { aimX: f32, aimY: f32 };

export const Missile = defineKind('missile', {
  internal: true,
  capacity: 20_000,
  sprite: 'twinkle',
  layer: 'missiles',
  size: 44,
  body: { shape: 'circle', diameter: 0.55, fast: true },
  fields: missileFields,
  defaults: { aimX: 1 },
});

export const EvilMissile = defineKind('evil-missile', {
  internal: true,
  capacity: 40_000,
  sprite: 'throb',
  layer: 'missiles',
  size: 34,
  body: { shape: 'circle', diameter: 0.4, fast: true },
  fields: missileFields,
  defaults: { aimX: -1 },
});

/** How far below its centre an obstacle stands, as a share of its size. */
export const OBSTACLE_FOOT = 0.525;

/** A kind has one body, so the three pictures have their trunk, or the whole stone, in the same place. */
export const Obstacle = defineKind('obstacle', {
  still: true,
  sprite: 'undecided',
  layer: 'forest',
  size: 180,
  foot: OBSTACLE_FOOT,
  body: { shape: 'box', width: 0.2, height: 0.3, y: 0.375 },
  defaults: { tint: 'light.trees' },
});
