import { arcadeActions, array, defineSetup, fourWayActions, handle, type RangeTick, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const NO_WAY = -1;

export const setup = defineSetup({
  config,
  assets,
  actions: { ...arcadeActions, ...fourWayActions },
  variables: {
    /** What stands in each cell, row by row. A destroyed entity's handle names nothing, so its cell is free. */
    cells: array(handle, 'board.columns', 'board.rows'),
    /** The handle of the player's head. */
    player: 0,
    /** The ways that the player has asked for, for the next step and the one after it. */
    firstTurn: NO_WAY,
    secondTurn: NO_WAY,
    score: 0,
    won: false,
  },
});

export type SnakeTick = Tick<typeof setup>;
/** The tick of a function that only reads the board, and so may run on any thread. */
export type Looking = RangeTick<SnakeTick>;
