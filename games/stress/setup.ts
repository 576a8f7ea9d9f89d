import { choice, defineConfig, defineKind, f32, footing, handle, integer, number, u8, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';

const config = defineConfig({
  work: choice(
    'sprites',
    ['sprites', 'crowd', 'churn', 'currents', 'particles', 'armies', 'squads', 'queue', 'hills', 'tweens'],
    {
      restart: true,
      help: 'What the scene stresses.',
    },
  ),
  count: integer(10_000, { min: 0, max: 2_000_000, restart: true, help: 'How many dots, or living particles.' }),
  size: number(16, {
    min: 0.5,
    max: 160,
    unit: 'px',
    restart: true,
    help: "A sprite's width. The crowd's circles are always 8.",
  }),
  armies: {
    soldiers: integer(0, {
      min: 0,
      max: 2_000_000,
      restart: true,
      help: 'How many there are in all.',
    }),
    shape: choice('front', ['apart', 'front', 'squads', 'mixed'], { restart: true, help: 'How the two sides stand.' }),
    reach: number(400, { min: 0, max: 1e6, unit: 'px', help: 'How far a soldier looks for an enemy.' }),
    speed: number(20, { min: 0, max: 400, unit: 'px/s', help: 'How fast it makes for that one.' }),
  },
  hills: {
    walkers: integer(0, { min: 0, max: 1_000_000, restart: true, help: 'How many there are.' }),
    height: integer(2, { min: 0, max: 3, unit: 'cells', restart: true, help: 'How high a hill may be.' }),
    gravity: number(900, { min: 0, max: 9000, unit: 'px/s²', help: 'How fast a walker falls.' }),
  },
  order: choice('spawn', ['spawn', 'y', 'any'], { help: 'The order in which the dots are drawn.' }),
});

export const Dot = defineKind('dot', {
  capacity: 'count',
  sprite: 'ember',
  size: 'size',
  body: { shape: 'circle' },
  fields: { spin: f32 },
});

export const Soldier = defineKind('soldier', {
  capacity: 'armies.soldiers',
  size: 8,
  body: { shape: 'circle' },
  fields: { team: u8, order: u8, target: handle },
});

export const Walker = defineKind('walker', {
  size: 6,
  body: { shape: 'box' },
  fields: { ...footing, pace: f32 },
});

export const setup = { config, assets };

export type StressTick = Tick<typeof setup>;
