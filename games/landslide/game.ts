import { arcadeStates, defineGame, onDestroy } from 'emberfield/sim';
import { draw, hud } from './hud.ts';
import { Cart, Gem, Heap, Hut, Knot, Log, Pin, Pivot, Plank, Rock, Rope, Wheel } from './kinds.ts';
import { physics } from './physics.ts';
import { setup } from './setup.ts';
import { dig } from './systems/dig.ts';
import { fillHeaps } from './systems/fill-heaps.ts';
import { harmHuts, hearHits, snapRope } from './systems/hear-hits.ts';
import { awaitRetry, judge, retry } from './systems/judge.ts';
import { catchStrays, loadCarts } from './systems/load-carts.ts';

export default defineGame({
  name: 'landslide',
  view: { width: 1280, height: 720 },
  ...setup,
  kinds: [Heap, Rock, Log, Gem, Wheel, Plank, Cart, Hut, Rope, Pin, Pivot, Knot],
  features: [physics],
  hooks: [onDestroy(Rope, snapRope)],
  commands: { retry },
  start: fillHeaps,
  states: arcadeStates({
    menu: { systems: [physics.step] },
    play: {
      enter: ({ effects }) => effects.music('valley'),
      systems: [dig, physics.step, hearHits, harmHuts, loadCarts, catchStrays, judge],
    },
    over: { systems: [awaitRetry] },
  }),
  hud,
  draw,
});
