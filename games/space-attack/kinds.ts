import { defineKind, f32, handle, u16, u32, u8 } from 'emberfield/sim';

export const Ship = defineKind('ship', {
  capacity: 4,
  sprite: 'ship-burn',
  layer: 'ship',
  size: 'ship.size',
  body: { shape: 'circle', diameter: 'ship.hitbox', fast: true },
});

export const Rocket = defineKind('rocket', {
  internal: true,
  capacity: 20_000,
  sprite: 'rocket-burn',
  layer: 'rockets',
  size: 'rocket.size',
  body: { shape: 'box', width: 0.3, height: 0.8, fast: true },
});

export const Alien = defineKind('alien', {
  capacity: { path: 'armada.squadrons', times: 320, plus: 4000 },
  sprite: 'crab-snap',
  layer: 'aliens',
  size: 40,
  body: { shape: 'circle', diameter: 0.85 },
  fields: {
    /** The rockets that it takes to destroy it. */
    health: u16,
    points: u16,
    /** The colour of its explosion. */
    color: u32,
    /** 1 if it throws its bombs at the ship, and not straight down. */
    aims: u8,
    /** Where it is from the point that it circles, at `spin` radians a second. */
    orbitX: f32,
    orbitY: f32,
    spin: f32,
    /** What it fires: 0 for nothing, else a place in `PATTERNS`, counted from 1. */
    pattern: u8,
    /** The volleys that it has fired, and the share of the next that is loaded. */
    volleys: u32,
    loaded: f32,
    /** The rings of escorts that it starts with. */
    rings: u8,
    /** The carrier that it escorts. */
    leader: handle,
    /** Seconds until its carrier's blast reaches it, or 0. */
    blastIn: f32,
  },
  defaults: { health: 1, points: 10, color: '#8dff7a' },
});

export const Bomb = defineKind('bomb', {
  internal: true,
  capacity: { path: 'armada.squadrons', times: 800, plus: 20_000 },
  sprite: 'bomb-spin',
  layer: 'bombs',
  size: 24,
  body: { shape: 'circle', diameter: 0.45, fast: true },
  fields: {
    /** Its velocity, as a multiple of `bomb.speed`. */
    aimX: f32,
    aimY: f32,
    /** Seconds until it burns out, or 0 if it never does. */
    fuse: f32,
  },
  defaults: { aimY: 1 },
});
