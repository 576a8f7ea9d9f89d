import type { Assets } from 'emberfield/sim';
import { sounds } from './sounds.ts';

const soldiers = (name: string) => ({ file: `art/${name}.svg`, columns: 5, pivot: [0.5, 0.8] as const, resolution: 6 });
const building = (name: string, foot: number) => ({
  file: `art/${name}.svg`,
  pivot: [0.5, foot] as const,
  resolution: 4,
});
const poses = (name: string, ms: number) => ({
  [`${name} walk`]: { frames: name, from: 1, to: 2, ms },
  [`${name} fight`]: { frames: name, from: 3, to: 4, ms: [name === 'archers' ? 900 : 380, 220] },
});
/** Water and roads lie at the corners of cells, and a tile has one, two, three or all four. */
const edges = (name: string) => ({ [`${name} tip`]: 'nw', [`${name} bank`]: 'nw ne', [`${name} bend`]: 'nw ne sw' });
const shapesOf = (name: string) => [...Object.keys(edges(name)), name];
const land = (layer: string, first: number, names: string[], more: (index: number) => object = () => ({})) =>
  Object.fromEntries(names.map((name, index) => [name, { sprite: `land/${first + index}`, layer, ...more(index) }]));
const WOODS = ['wood 1', 'wood 2', 'wood 3', 'wood 4'];
const WET = ['0,0 .5,0 0,.5', '0,0 1,0 1,.5 0,.5', '0,0 1,0 1,.5 .5,1 0,1', '0,0 1,0 1,1 0,1'];
const wet = (shape: number) => ({
  opaque: false,
  solid: [{ polygon: WET[shape].split(' ').map((corner) => corner.split(',').map(Number)) }],
});

export const assets = {
  images: {
    ...{ spearmen: soldiers('spearmen'), archers: soldiers('archers'), riders: soldiers('riders') },
    ...{ keep: building('keep', 0.62), stronghold: building('stronghold', 0.62), tower: building('tower', 0.78) },
    ...{ palisade: building('palisade', 0.58), flag: building('flag', 0.95) },
    ...{ fallen: { file: 'art/fallen.svg', resolution: 6 }, arrow: { file: 'art/arrow.svg', resolution: 6 } },
    land: { file: 'art/land.svg', columns: 18, resolution: 4 },
    badges: { file: 'art/badges.svg', columns: 6 },
    grass: 'art/grass.svg',
  },
  animations: { ...poses('spearmen', 210), ...poses('archers', 210), ...poses('riders', 140) },
  tiles: {
    ...land('water', 8, ['bridge', 'parapet']),
    ...land('water', 0, shapesOf('water'), wet),
    ...land('ground', 4, shapesOf('road')),
    ...land('woods', 10, WOODS, () => ({ cost: 2.5 })),
    ...land('woods', 14, ['crag', 'boulders'], () => ({ solid: true })),
    ripples: { sprite: 'land/16', layer: 'water', solid: true, opaque: false },
    footing: { sprite: 'land/17', layer: 'works', solid: true },
  },
  terrains: {
    river: { tiles: ['water', 'water', 'ripples'], edges: edges('water'), mirrors: true },
    road: { tiles: ['road'], edges: edges('road') },
    woods: { tiles: WOODS, mirrors: true },
    crags: { tiles: ['crag', 'boulders'], mirrors: true },
  },
  layers: {
    ground: { backdrop: { sprite: 'grass', size: 900 } },
    water: {},
    fallen: { order: 'any', tints: 'magenta' },
    units: { order: 'y', tints: 'magenta' },
    woods: {},
    works: { order: 'y', tints: 'magenta' },
    air: { order: 'any' },
    signs: { tints: 'magenta' },
    /** Only the minimap shows this one. */
    pins: { tints: 'magenta' },
  },
  emitters: {
    dust: { layer: 'air', count: [2, 4], radius: [2, 4], speed: [6, 26], life: 0.8, endSize: 2.2, tint: '#cbb98d' },
    cheer: { layer: 'air', count: [90, 90], radius: [2, 5], speed: [80, 260], speedKept: 0.96, gravity: 90, life: 1.6 },
  },
  texts: { cry: { layer: 'air', size: 30, life: 2, rise: 50 } },
  font: { family: "'Palatino Linotype', Palatino, P052, Georgia, serif" },
  post: { vignette: 0.3 },
  sounds,
} satisfies Assets;
