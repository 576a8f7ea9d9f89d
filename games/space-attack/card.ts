import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Space Attack',
  tagline: 'One ship against wave after wave. Do not let them land.',
  controls: [
    { keys: 'Arrows', does: 'move', actions: ['left', 'right', 'up', 'down'] },
    { keys: 'Space', does: 'hold to fire', actions: ['fire'] },
    { keys: 'P', does: 'pause', actions: ['pause'] },
  ],
  touch: 'The stick moves. Hold the button to fire.',
  scenes: {
    armada: 'A bullet hell of over 50,000 aliens and bombs. The wheel zooms out to all of them.',
    classic: 'Six formations, three lives.',
  },
} satisfies Card;
