import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Snake',
  tagline: 'Eat, grow, and keep out of your own way.',
  controls: [
    { keys: 'Arrows or WASD', does: 'turn', actions: ['left', 'right', 'up', 'down'] },
    { keys: 'P', does: 'pause', actions: ['pause'] },
  ],
  touch: 'Swipe to turn, or use the stick.',
  scenes: {
    pit: 'Outgrow 2,000 other snakes. The wheel zooms out to all of them.',
    classic: 'One snake, one apple, and a lawn to fill.',
  },
} satisfies Card;
