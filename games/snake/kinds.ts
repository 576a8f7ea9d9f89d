import { defineKind, f64, handle, i32, u8, type EntityOf } from 'emberfield/sim';

/** A snake is a head and a chain of segments, linked from the tail forwards. */
export const Head = defineKind('head', {
  capacity: { path: 'rivals.count', times: 2, plus: 100 },
  layer: 'snakes',
  sprite: 'face-0',
  size: 'board.cell',
  fields: {
    /** 1 for the player's snake. */
    human: u8,
    /** An index into `SKINS`. A computer snake with none is given one. */
    skin: u8,
    /** The way of its last step, as an index into `WAYS`. */
    way: u8,
    /** The way that a computer snake has picked for this tick's step, plus 1. With 0 it has none. */
    plan: u8,
    /** The share of the wait for its next step that has passed. */
    progress: f64,
    /** In cells, head included. */
    length: i32,
    neck: handle,
    tail: handle,
  },
});

export const Segment = defineKind('segment', {
  internal: true,
  capacity: { path: 'rivals.count', times: 60, plus: 20_000 },
  layer: 'snakes',
  sprite: 'snakes/0',
  size: 'board.cell',
  fields: {
    /** The segment nearer the head. The neck has none. */
    next: handle,
  },
});

export const Food = defineKind('food', {
  capacity: { path: 'rivals.count', times: 20, plus: 60_000 },
  layer: 'board',
  sprite: 'apple',
  size: 'board.cell',
});

export type Snake = EntityOf<typeof Head>;
