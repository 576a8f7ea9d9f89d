import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Homestead',
  tagline: 'Bring a valley’s people through the winter.\nThey need a roof, firewood and bread.',
  controls: [{ keys: 'P', does: 'pause, and plan in peace', actions: ['pause'] }],
  touch: 'Choose a tool and tap the ground. Drag to pan, and pinch to zoom.',
  scenes: {
    city: '20,000 settlers at work among 200,000 trees. Click any of them, and follow their day.',
    village: 'A dozen settlers and one year, in about twenty minutes, alone or with a friend.',
  },
} satisfies Card;
