import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Witch',
  tagline: 'Gather every herb, though each one angers the forest. Stay unhurt to multiply your score.',
  controls: [
    { keys: 'Arrows', does: 'fly', actions: ['left', 'right', 'up', 'down'] },
    { keys: 'Space', does: 'cast', actions: ['cast'] },
    { keys: 'P', does: 'pause', actions: ['pause'] },
  ],
  touch: 'The stick flies, and the button casts.',
  scenes: {
    swarm: 'Night falls, and 24,000 monsters fill the forest. The wheel zooms out to all of them.',
    classic: 'Twenty herbs at dusk, among skulls, ghosts, bats and eyes.',
    glade: 'Twelve herbs around a ring of stones. Made in the editor.',
  },
} satisfies Card;
