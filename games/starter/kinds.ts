import { defineKind } from 'emberfield/sim';

export const Jar = defineKind('jar', { layer: 'things', sprite: 'jar', size: 56, body: { shape: 'circle' } });

export const Firefly = defineKind('firefly', {
  capacity: 'fireflies.count',
  layer: 'glow',
  sprite: 'glow',
  size: 16,
  body: { shape: 'circle', diameter: 0.5 },
  defaults: { tint: '#d8f56a' },
});
