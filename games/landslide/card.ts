import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Landslide',
  tagline: 'Dig through the hill, so that its gems tumble into the carts and nothing lands on the village.',
  controls: [
    { keys: 'Drag', does: 'dig', actions: ['dig'] },
    { keys: 'R', does: 'try again', actions: ['retry'] },
    { keys: 'P', does: 'pause', actions: ['pause'] },
  ],
  touch: 'A finger digs.',
  scenes: {
    avalanche: '50,000 rocks, logs and gems that never come to rest. Rewind, and drag the friction slider.',
    classic: 'Five short levels, with a mill, a seesaw and a rope bridge.',
  },
} satisfies Card;
