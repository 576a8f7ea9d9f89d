import type { Assets } from 'emberfield/sim';

export const assets = {
  images: {
    meadow: { file: 'art/meadow.svg', resolution: 1 },
    jar: 'art/jar.svg',
    glow: 'art/glow.svg',
  },
  layers: {
    ground: { backdrop: { sprite: 'meadow' } },
    things: {},
    glow: { blend: 'add' },
  },
  emitters: { sparkle: { sprite: 'glow', count: [3, 5], radius: [2, 6], life: 0.5, tint: '#ffe9a0' } },
  sounds: { chime: { volume: 0.4, voices: [{ wave: 'sine', pitch: 'E6 B6', seconds: 0.05 }] } },
} satisfies Assets;
