import type { Assets } from 'emberfield/sim';
import { sounds } from './sounds.ts';

/** A picture whose pivot is the middle of the ground that it stands on. */
const standing = (name: string, foot: number, columns = 1, rows = 1) => ({
  file: `art/${name}.svg`,
  pivot: [0.5, foot] as const,
  resolution: 3,
  columns,
  rows,
});
const walker = (name: string) => ({ ...standing(name, 21.5 / 24, 5, 8), resolution: 5 });
const wet = (frame: number) => ({ sprite: `land/${frame}`, layer: 'water', solid: true });

export const assets = {
  images: {
    settler: walker('settler'),
    'with wood': walker('settler-wood'),
    'with stone': walker('settler-stone'),
    'with food': walker('settler-food'),
    trees: standing('trees', 63 / 72, 4, 2),
    rocks: standing('rocks', 27 / 36, 2),
    house: standing('house', 80 / 112, 4),
    store: standing('store', 88 / 128, 2),
    wall: standing('wall', 36 / 52),
    stakes: standing('stakes', 19 / 24),
    flame: standing('flame', 44 / 48, 4),
    puff: 'art/puff.svg',
    signs: { file: 'art/signs.svg', columns: 2, resolution: 4 },
    field: { file: 'art/field.svg', columns: 7 },
    traces: { file: 'art/traces.svg', columns: 3 },
    land: { file: 'art/land.svg', columns: 9, resolution: 3 },
    grass: 'art/grass.svg',
  },
  tiles: {
    'water tip': wet(0),
    'water bank': wet(1),
    'water bend': wet(2),
    water: wet(3),
    ripples: wet(4),
    road: { sprite: 'land/5', layer: 'works', cost: 0.6 },
    /** A site or a field has claimed the cell. */
    plot: { sprite: 'land/6', layer: 'works' },
    /** A building stands on it. */
    footing: { sprite: 'land/7', layer: 'works', solid: true },
    bridge: { sprite: 'land/8', layer: 'works', cost: 0.6 },
    wall: { sprite: 'wall', layer: 'things', solid: true },
  },
  terrains: {
    river: {
      tiles: ['water', 'water', 'water', 'ripples'],
      edges: { 'water tip': 'nw', 'water bank': 'nw ne', 'water bend': 'nw ne sw' },
    },
  },
  layers: {
    ground: { flat: true, backdrop: { sprite: 'grass' } },
    trails: { flat: true },
    water: { flat: true },
    works: { flat: true, order: 'any' },
    things: { order: 'y', tints: 'magenta' },
    lights: { blend: 'light', ambient: '#566298' },
    flames: {},
    /** The view shows each of these two when the person asks for it. */
    warmth: { flat: true },
    sparks: { flat: true },
    signs: { order: 'any' },
  },
  emitters: {
    smoke: {
      layer: 'things',
      sprite: 'puff',
      count: [2, 3],
      life: 3,
      radius: [3, 5],
      speed: [8, 18],
      spread: 0.5,
      gravity: -22,
      endSize: 3,
      tint: '#c9ccd2',
    },
    chips: { layer: 'things', count: [4, 6], life: 0.5, radius: [0.7, 1.4], speed: [25, 60], gravity: 160 },
    embers: {
      layer: 'flames',
      count: [3, 5],
      life: 1.6,
      radius: [0.6, 1.3],
      speed: [8, 40],
      ring: [0, 26],
      gravity: -70,
      endSize: 0.2,
      tint: '#ffc040',
      endTint: '#c02000',
    },
  },
  font: { family: "'Palatino Linotype', Palatino, P052, Georgia, serif" },
  post: { vignette: 0.25 },
  sounds,
} satisfies Assets;
