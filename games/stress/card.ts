import type { Card } from '../gallery/card-type.ts';

export default {
  title: 'Stress',
  tagline: 'Not a game: the scenes that tests and benchmarks share. Raise "count" in the editor and restart.',
  controls: [],
  scenes: {
    crowd: 'Circles that push each other apart.',
    sprites: 'Textured sprites that bounce and turn.',
    churn: 'A tenth of all entities replaced in every tick.',
    currents: "Dots in a current that the game's own loop works out, on all threads.",
    armies: 'Two armies, in which each soldier finds its nearest enemy.',
    squads: '64 squads, each under an order of its own.',
    queue: 'A crowd that presses through gates to the nearest exit.',
    hills: 'Walkers under gravity on sloped ground.',
    tweens: 'Dots that each have a tween of their own.',
    particles: 'Bursts that the GPU moves by itself.',
  },
} satisfies Card;
