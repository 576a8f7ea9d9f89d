import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Fireball Arena',
  tagline: 'Size is health. Land fireballs to grow, and be the last one standing.',
  controls: [
    { keys: 'Right click', does: 'walk', actions: ['walk', 'left', 'right', 'up', 'down'] },
    { keys: 'Q', does: 'cast where you point', actions: ['cast', 'shoot'] },
    { keys: 'P', does: 'pause', actions: ['pause'] },
  ],
  touch: 'The stick walks, and a tap casts there.',
  scenes: {
    brawl: '20,000 fighters on one map. The wheel zooms out to all of them.',
    classic: 'You against five bots, with up to three friends on one screen or online.',
    giants: 'Four giants and two packs of imps, all against all. Made in the editor.',
  },
} satisfies Card;
