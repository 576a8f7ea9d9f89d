import { array, defineKind, f32, facing, handle, oneOf, text, u16, u32, u8, wayStatus } from 'emberfield/sim';
import type { EntityOf } from 'emberfield/sim';
import { SORTS } from './plots.ts';

export const GOODS = ['wood', 'stone', 'food'] as const;
export const WOOD = 0;
export const STONE = 1;
export const FOOD = 2;

export const JOBS = [
  'none',
  'fell',
  'mine',
  'sow',
  'reap',
  'gather',
  'fetch',
  'stow',
  'deliver',
  'build',
  'stoke',
  'douse',
  'eat',
  'rest',
] as const;
export type JobName = (typeof JOBS)[number];
const MOST_JOBS = 3;

const round = { shape: 'circle' } as const;

export const Settler = defineKind('settler', {
  layer: 'things',
  sprite: 'settler/0',
  size: 20,
  body: { shape: 'circle', diameter: 0.4 },
  fields: {
    name: text,
    /** These three go from 1 down to 0. */
    fed: f32,
    warm: f32,
    health: f32,
    home: handle,
    /** How many of each of the goods. */
    bag: array(u16, GOODS.length),
    /** What it will do, first to last: each job's place in `JOBS`, and the entity at which it is done. */
    jobs: array(u8, MOST_JOBS),
    places: array(handle, MOST_JOBS),
    /** The chore that those jobs are for, and what it is to fetch. */
    chore: handle,
    good: u8,
    amount: u16,
    /** The seconds that it has spent on the first job. */
    effort: f32,
    toX: f32,
    toY: f32,
    status: wayStatus,
    pace: f32,
    ...facing,
  },
  defaults: { fed: 1, warm: 1, health: 1, pace: 1 },
});

/** Work that waits for someone. Those of a lower `rank` are taken first, and one that is taken has 0. */
export const Chore = defineKind('chore', {
  internal: true,
  layer: 'signs',
  sprite: 'signs/0',
  size: 14,
  body: round,
  fields: { job: oneOf(JOBS), place: handle, rank: u8, lift: f32 },
  defaults: { alpha: 0 },
});

export const Tree = defineKind('tree', {
  still: true,
  layer: 'things',
  sprite: 'trees/1',
  body: { shape: 'circle', diameter: 0.2 },
  /** One that foresters fell `regrows`. */
  fields: { chore: handle, isPine: u8, regrows: u8 },
});

export const Rock = defineKind('rock', {
  still: true,
  layer: 'things',
  sprite: 'rocks/0',
  body: { shape: 'circle', diameter: 0.4 },
  fields: { chore: handle, loads: u8 },
  defaults: { loads: 3 },
});

/** Something that is planned, with the goods that have been brought for it. */
export const Site = defineKind('site', {
  internal: true,
  layer: 'things',
  sprite: 'stakes',
  body: { shape: 'circle', diameter: 0.1 },
  fields: { chore: handle, sort: oneOf(SORTS), brought: array(u16, GOODS.length), progress: f32, isOnRoad: u8 },
});

export const House = defineKind('house', {
  layer: 'things',
  sprite: 'house/0',
  body: { shape: 'circle', diameter: 0.4 },
  fields: {
    chore: handle,
    dwellers: u8,
    isFull: u8,
    /** The wood by its hearth, and whether that burns. */
    logs: f32,
    isLit: u8,
    /** How fiercely the house itself burns, how much of it is left, and the seconds for which it is too wet to catch. */
    fire: f32,
    whole: f32,
    damp: f32,
  },
  defaults: { whole: 1 },
});

export const Store = defineKind('store', {
  layer: 'things',
  sprite: 'store/0',
  body: { shape: 'box', width: 96 / 160, height: 64 / 160 },
  fields: { stock: array(u32, GOODS.length) },
});

/** `growth` is 0 while it lies bare, and 1 when it is ripe. It then has `grain` to be reaped. */
export const Field = defineKind('field', {
  layer: 'works',
  sprite: 'field/0',
  body: round,
  fields: { chore: handle, growth: f32, grain: u16 },
});

export type SettlerEntity = EntityOf<typeof Settler>;
export type SiteEntity = EntityOf<typeof Site>;
export type HouseEntity = EntityOf<typeof House>;
export type StoreEntity = EntityOf<typeof Store>;
