import type { Assets } from 'emberfield/sim';
import { SHEET, skinAnimations } from './skins.ts';
import { sounds } from './sounds.ts';

export const assets = {
  pixelArt: true,
  images: {
    snakes: SHEET,
    apples: { file: 'art/apples.png', columns: 3 },
    berries: { file: 'art/berries.png', columns: 2 },
    lawn: 'art/lawn.png',
    soil: 'art/soil.png',
    hedge: 'art/hedge.png',
    star: 'art/star.png',
    drop: 'art/drop.png',
  },
  animations: {
    ...skinAnimations,
    apple: { frames: 'apples', ms: [320, 110, 240], mode: 'ping-pong' },
    berry: { frames: 'berries', ms: [700, 200] },
  },
  layers: {
    surround: { parallax: 0, backdrop: { sprite: 'hedge', size: 100 } },
    board: { order: 'any', backdrop: { sprite: 'lawn', size: { path: 'board.cell', times: 12 } } },
    snakes: { order: 'any' },
  },
  emitters: {
    juice: { sprite: 'drop', count: [10, 14], radius: [2, 4], speed: [60, 260], speedKept: 0.9, life: 0.5 },
    stars: { sprite: 'star', count: [6, 9], radius: [4, 7], speed: [90, 200], speedKept: 0.93, life: 0.7 },
  },
  sounds,
} satisfies Assets;
