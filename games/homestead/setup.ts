import { defineGrid } from 'emberfield/grids';
import { arcadeActions, defineDecals, defineSetup, f32, isometric, type Point, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const projection = isometric();

/** The degrees that hearths add to the open air. */
export const Warmth = defineGrid('warmth', {
  type: f32,
  draw: {
    layer: 'warmth',
    ramp: [
      ['#2f5cff', 0.35],
      ['#ffe27a', 0.5],
      ['#ff5a1e', 0.6],
    ],
    to: 14,
  },
});

/** A house catches fire where this reaches 1. */
export const Sparks = defineGrid('sparks', {
  type: f32,
  cell: 64,
  draw: {
    layer: 'sparks',
    ramp: [
      ['#101820', 0.35],
      ['#ffd23d', 0.6],
      ['#ff2a1a', 0.75],
    ],
  },
});

/** The seconds for which each cell has been walked on. */
export const Wear = defineGrid('wear', {
  type: f32,
  draw: { layer: 'trails', ramp: [null, ['#a58c58', 0.3], ['#a88a5a', 0.85]], to: 'paths.steps' },
});

export const Traces = defineDecals({ all: { layer: 'trails', most: 4000, seconds: 400, fade: 100 } });

export interface News {
  text: string;
  time: number;
  at?: Point;
}

export const setup = defineSetup({
  config,
  assets,
  actions: arcadeActions,
  variables: {
    news: [] as News[],
    /** By the name of a tool, how often it has been used. The hints go by it. */
    used: {} as Record<string, number>,
    dead: 0,
    season: -1,
    /** Until this time, sparks may be in the air. */
    sparksUntil: 0,
  },
});

export type HomesteadTick = Tick<typeof setup>;

const MOST_NEWS = 4;

export function tell({ variables, world }: HomesteadTick, text: string, at?: Point): void {
  const told = { text, time: world.time, at: at && { x: at.x, y: at.y } };
  variables.news = [...variables.news.filter((old) => old.text !== text), told].slice(-MOST_NEWS);
}

/** The rows whose turn it is in this tick, if each of a pool's is to have one in so many seconds. */
export function turnOf({ world }: HomesteadTick, count: number, seconds: number): [first: number, end: number] {
  const ticks = Math.round(seconds * world.tickRate);
  const part = world.ticks % ticks;
  return [Math.floor((count * part) / ticks), Math.floor((count * (part + 1)) / ticks)];
}
