import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Legions',
  tagline:
    'Hold strongholds for fresh troops, and take the other keep.\nSpears beat riders, riders beat bows, and bows beat spears.',
  controls: [
    { keys: '1, 2, 3, 4', does: 'spearmen, archers, riders, all', actions: ['spearmen', 'archers', 'riders', 'all'] },
    { keys: '5, 6', does: 'your own groups, kept with Shift', actions: ['fifth', 'sixth'] },
    { keys: 'P', does: 'pause, and give orders in peace', actions: ['pause'] },
  ],
  touch: 'Tap a company, and then where it should go. Drag to pan, and pinch to zoom.',
  scenes: {
    battle: '100,000 soldiers meet on one field. Zoom from the whole front down to one of them, and take command.',
    skirmish: 'Ten minutes of bridges and strongholds, a few thousand a side, against the computer or a friend.',
  },
  isFirst: true,
} satisfies Card;
