import type { Assets } from 'emberfield/sim';
import { sounds } from './sounds.ts';

export const assets = {
  images: { floor: 'art/floor.svg', glow: 'art/glow.svg' },
  // The light falls on the floor alone, so the fighters and the fireballs keep their own colours.
  layers: {
    floor: { backdrop: { sprite: 'floor' } },
    lights: { blend: 'light', ambient: 'look.ambient', order: 'any' },
    glow: { blend: 'add' },
    fighters: { trailFade: 'trails.fade' },
    fireballs: { trailFade: 'trails.fade' },
  },
  emitters: {
    hit: {
      layer: 'fighters',
      count: ['particles.fewest', 'particles.most'],
      radius: [0, 'particles.size'],
      speed: ['particles.speed', 'particles.speed'],
      speedKept: 'particles.speedKept',
      travel: ['particles.nearest', 'particles.farthest'],
      radiusKept: 'particles.sizeKept',
      goneBelow: 'particles.goneBelow',
      life: 10,
      endAlpha: 1,
    },
    sparks: { blend: 'add', count: [8, 12], radius: [1.5, 3.5], speed: [80, 320], speedKept: 0.9, life: 0.45 },
    marker: { layer: 'fighters', count: [14, 14], radius: [1.5, 2], speed: [70, 70], speedKept: 0.94, life: 0.4 },
  },
  font: { family: 'system-ui, sans-serif' },
  texts: { name: { size: 18 } },
  sounds,
} satisfies Assets;
