import type { Assets } from 'emberfield/sim';

/** In `particles`, this many bursts are alive at any count. */
export const BURSTS = 120;
export const BURST_LIFE = 2;
const perBurst = { path: 'count', times: 1 / BURSTS, plus: 0.5 };

export const assets = {
  images: { ember: 'art/ember.svg', ground: { file: 'art/ground.svg', columns: 4 } },
  tiles: {
    rock: { sprite: 'ground/0', solid: true },
    ramp: {
      sprite: 'ground/3',
      solid: [
        {
          polygon: [
            [0, 1],
            [1, 0],
            [1, 1],
          ],
        },
      ],
    },
    mud: { sprite: 'ground/1', cost: 4 },
    exit: { sprite: 'ground/2' },
  },
  layers: { dots: { order: 'order' } },
  emitters: {
    fountain: {
      blend: 'add',
      count: [perBurst, perBurst],
      life: BURST_LIFE,
      radius: [0.5, 1.2],
      speed: [5, 160],
      speedKept: 0.975,
    },
  },
} satisfies Assets;
