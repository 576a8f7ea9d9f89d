import { defineKind, f32, field, handle, i32, oneOf, u16, u8 } from 'emberfield/sim';

export const BREEDS = ['spearmen', 'archers', 'riders'] as const;
export const [SPEARMEN, ARCHERS, RIDERS] = [0, 1, 2];
/** By breed, the one that it beats. */
export const PREY = [RIDERS, SPEARMEN, ARCHERS];
export const [BLUE, RED, NOBODY] = [0, 1, 2];
/** Each company is one of the engine's orders. */
export const MOST_COMPANIES = 256;

const team = field(u8, { names: ['blue', 'red', 'nobody'], help: 'The side that it belongs to.' });

export const Unit = defineKind('unit', {
  internal: true,
  capacity: { path: 'company.size', times: MOST_COMPANIES },
  layer: 'units',
  sprite: 'spearmen/0',
  size: 22,
  body: { shape: 'circle', diameter: 0.41 },
  /** `order` is its company's number. `foe` is the nearest enemy, and `target` the same while it goes for that one. */
  fields: {
    team,
    order: u8,
    breed: u8,
    selected: u8,
    life: f32,
    pace: f32,
    postX: f32,
    postY: f32,
    foe: handle,
    target: handle,
  },
  defaults: { life: 1, pace: 40 },
});

/** It stands in the middle of its soldiers, and its `angle` in a scene is the way that they face. */
export const Company = defineKind('company', {
  capacity: MOST_COMPANIES,
  layer: 'works',
  sprite: 'flag',
  size: 22,
  fields: {
    ...{ team, breed: oneOf(BREEDS), number: u8, strength: u16, morale: f32, fleeing: u8, fighting: u8 },
    /** `selected` has a bit for each player, and `keys` a byte, with a bit for each number key that selects it. */
    ...{ selected: u8, keys: u16, isLed: u8 },
    /** Where it was told to stand. `isUnformed` is 1 until its soldiers know. */
    ...{ goalX: f32, goalY: f32, facing: f32, width: f32, isUnformed: u8, isMarching: u8 },
    /** The nearest enemy company, and the one that it attacks. Until the tick `deafUntil`, it heeds neither. */
    ...{ foe: handle, quarry: handle, deafUntil: i32 },
  },
  defaults: { morale: 1 },
});

export const Hold = defineKind('hold', {
  layer: 'works',
  sprite: 'stronghold',
  /** It changes hands when `grip` reaches 0, and raises a company when `muster` reaches 1. */
  fields: { team, isKeep: u8, grip: f32, muster: f32, raised: u16 },
  defaults: { team: NOBODY, grip: 1 },
});

export const Work = defineKind('work', {
  capacity: 2000,
  layer: 'works',
  sprite: 'palisade',
  fields: { team, isTower: u8, life: f32, sight: f32 },
  defaults: { life: 1, sight: 100 },
});

export const Arrow = defineKind('arrow', {
  internal: true,
  capacity: { path: 'company.size', times: 100, plus: 2000 },
  layer: 'air',
  sprite: 'arrow',
  /** It is `z` px high, loses `fall` px/s of its `climb` each second, and lands after `left` seconds. */
  fields: { team, left: f32, z: f32, climb: f32, fall: f32 },
  defaults: { z: 6 },
});

export const Fallen = defineKind('fallen', {
  internal: true,
  still: true,
  capacity: 24_000,
  layer: 'fallen',
  sprite: 'fallen',
  size: 16,
  fields: { team },
});
