import { choice, defineConfig, defineKind, f32, integer, number, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';

const config = defineConfig({
  work: choice('sprites', ['sprites', 'crowd', 'churn', 'particles'], {
    restart: true,
    help: 'What the scene stresses.',
  }),
  count: integer(10_000, { min: 0, max: 2_000_000, restart: true, help: 'How many dots, or living particles.' }),
  size: number(16, {
    min: 0.5,
    max: 160,
    unit: 'px',
    restart: true,
    help: "A sprite's width. The crowd's circles are always 8.",
  }),
  order: choice('spawn', ['spawn', 'y', 'any'], { help: 'The order in which the dots are drawn.' }),
});

export const Dot = defineKind('dot', {
  capacity: 'count',
  sprite: 'ember',
  size: 'size',
  body: { shape: 'circle' },
  fields: { spin: f32 },
});

export const setup = { config, assets };

export type StressTick = Tick<typeof setup>;
