import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Horde',
  tagline: 'Last ten minutes, until dawn. Your weapons fire by themselves: keep moving, and gather the gems.',
  controls: [
    { keys: 'WASD or arrows', does: 'walk', actions: ['left', 'right', 'up', 'down'] },
    { keys: '1, 2, 3', does: 'take an upgrade', actions: ['first', 'second', 'third'] },
    { keys: 'P', does: 'pause', actions: ['pause'] },
  ],
  touch: 'The stick walks. Tap an upgrade to take it.',
  scenes: {
    classic: 'One night, five weapons, and a crowd that grows past 100,000.',
    siege: '100,000 enemies from the first tick, against every weapon at its height. The wheel zooms.',
    million: '1,000,000 enemies, on every core. Zoom out with the wheel to see them all.',
  },
} satisfies Card;
