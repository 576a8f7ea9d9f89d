import { dynamics, joint } from 'emberfield/physics';
import { defineKind, defineRegion, f32, field, type Kind } from 'emberfield/sim';

const fields = { ...dynamics };

export const Rock = defineKind('rock', {
  sprite: 'rock',
  layer: 'rubble',
  radius: 4,
  body: { shape: 'circle' },
  fields,
});
export const Gem = defineKind('gem', { sprite: 'gem', layer: 'rubble', size: 12, fields });
export const Log = defineKind('log', { sprite: 'log', layer: 'rubble', size: 20, fields });

/** All that tumbles. */
export const RUBBLE: Kind[] = [Rock, Gem, Log];

/** It turns on the pin that lies on it. */
export const Wheel = defineKind('wheel', { sprite: 'wheel', layer: 'works', size: 180, fields });

export const Plank = defineKind('plank', {
  sprite: 'plank',
  layer: 'works',
  size: 80,
  spans: true,
  body: { shape: 'box' },
  fields,
});

export const Cart = defineKind('cart', { sprite: 'cart', layer: 'works', size: 170, fields });

export const Hut = defineKind('hut', {
  sprite: 'hut',
  layer: 'works',
  size: 72,
  fields: { ...fields, harm: field(f32, { help: 'It falls at 1.' }) },
});

/** A hinge that turns freely. */
export const Pin = defineKind('pin', { sprite: 'pin', layer: 'joints', size: 14, fields: { ...joint } });

/** A seesaw's hinge, which tips only so far and swings back. */
export const Pivot = defineKind('pivot', { sprite: 'pin', layer: 'joints', size: 18, fields: { ...joint } });

/** It ties two planks of a bridge. */
export const Knot = defineKind('knot', { sprite: 'knot', layer: 'joints', size: 12, fields: { ...joint } });

export const Rope = defineKind('rope', { sprite: 'rope', layer: 'joints', size: 60, fields: { ...joint } });

/** As a scene starts, the hollows in its box are filled with rubble. */
export const Heap = defineRegion('heap', {
  fields: {
    gems: field(f32, { min: 0, max: 1, help: 'The share of gems in it.' }),
    logs: field(f32, { min: 0, max: 1, help: 'The share of logs in it.' }),
  },
  defaults: { gems: 0.06, logs: 0.01 },
});
