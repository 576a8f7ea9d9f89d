import { defineConfig, integer, number, toggle } from 'emberfield/sim';

export const config = defineConfig({
  rubble: {
    friction: number(0.15, { min: 0, max: 1.5, help: 'How much it grips itself and the ground.' }),
    roughness: number(0, { min: 0, max: 1, help: 'The steepest slope on which a rock does not roll.' }),
    bounce: number(0.1, { min: 0, max: 1, help: 'The share of its speed that it keeps in a hit.' }),
    spacing: number(7, {
      min: 5,
      max: 40,
      unit: 'px',
      restart: true,
      help: 'How far apart the rocks of a heap start.',
    }),
    most: integer(50_000, { min: 0, max: 200_000, restart: true, help: 'The heaps get no more than this in all.' }),
    returns: toggle(false, { help: 'What is loaded, or leaves the world, falls from the sky again.' }),
  },
  physics: {
    gravity: number(400, { min: 0, max: 2000, unit: 'px/s²', help: 'How fast things fall.' }),
    substeps: integer(6, { min: 1, max: 16, help: 'More make deep heaps stiffer, and cost more.' }),
    hardHit: number(150, { min: 0, max: 1000, unit: 'px/s', help: 'A faster hit is heard, and harms a hut.' }),
  },
  spade: {
    radius: number(22, { min: 4, max: 200, unit: 'px', help: 'How wide it digs.' }),
    cells: integer(450, {
      min: 0,
      max: 100_000,
      unit: 'cells',
      help: 'How much earth it may dig. At 0 there is no limit.',
    }),
  },
  level: {
    goal: number(0.5, {
      min: 0,
      max: 1,
      help: 'The share of the gems that must reach the carts. At 0 a level has no end.',
    }),
    patience: number(10, {
      min: 1,
      max: 60,
      unit: 's',
      help: 'With a worn spade, a level is lost after so long with no gem.',
    }),
  },
  village: {
    strength: number(800, { min: 1, max: 20_000, help: 'The mass that may hit a hut hard. A rock has about 30.' }),
  },
  works: {
    knotStrength: number(6e7, { min: 0, max: 3e8, help: 'The force at which a knot comes undone. At 0 none does.' }),
    ropeStrength: number(1e7, { min: 0, max: 5e7, help: 'The force at which a rope snaps. At 0 none does.' }),
  },
});
