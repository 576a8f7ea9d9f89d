import type { Assets } from 'emberfield/sim';
import { sounds } from './sounds.ts';

const earth = (sprite: string) => ({ sprite, solid: true, layer: 'earth' }) as const;

export const assets = {
  images: {
    rock: 'art/rock.svg',
    gem: 'art/gem.svg',
    log: 'art/log.svg',
    wheel: 'art/wheel.svg',
    plank: 'art/plank.svg',
    cart: 'art/cart.svg',
    hut: 'art/hut.svg',
    pin: 'art/pin.svg',
    knot: 'art/knot.svg',
    rope: 'art/rope.svg',
    ground: { file: 'art/ground.svg', columns: 6 },
    valley: { file: 'art/valley.svg', resolution: 1 },
  },
  layers: {
    sky: { parallax: 0, backdrop: { sprite: 'valley', y: 0 } },
    hollow: {},
    rubble: { order: 'any' },
    earth: {},
    bedrock: {},
    works: {},
    joints: {},
  },
  tiles: {
    turf: earth('ground/0'),
    loam: earth('ground/1'),
    clay: earth('ground/2'),
    sand: earth('ground/3'),
    bedrock: { sprite: 'ground/4', solid: true, layer: 'bedrock' },
    hollow: { sprite: 'ground/5', layer: 'hollow' },
  },
  emitters: {
    crumbs: { count: [4, 7], radius: [1.5, 3.5], speed: [40, 160], gravity: 500, life: 0.5, tint: '#a9744a' },
    dust: { count: [1, 2], radius: [0.8, 1.6], speed: [20, 70], life: 0.4, tint: '#e8dcc4' },
    glitter: { blend: 'add', count: [6, 9], radius: [1.5, 3], speed: [60, 220], gravity: 300, life: 0.7 },
    splinters: {
      sprite: 'log',
      count: [3, 5],
      radius: [3, 6],
      speed: [60, 200],
      gravity: 500,
      spin: [2, 9],
      life: 0.7,
    },
  },
  sounds,
} satisfies Assets;
