import { defineConfig, integer, number, toggle } from 'emberfield/sim';

export const config = defineConfig({
  snake: {
    stepTime: number(0.15, { min: 0.01, max: 1.5, unit: 's', help: 'How long every snake takes for one cell.' }),
    length: integer(8, { min: 2, max: 80, unit: 'cells', restart: true, help: 'Your first length, head included.' }),
  },
  board: {
    cell: integer(25, { min: 4, max: 250, unit: 'px', restart: true, help: 'The side of one cell.' }),
    columns: integer(32, { min: 2, max: 7200, unit: 'cells', restart: true, help: 'The width of the board.' }),
    rows: integer(24, { min: 2, max: 5400, unit: 'cells', restart: true, help: 'The height of the board.' }),
    zoom: number(0.88, { min: 0.1, max: 10, unit: '×', restart: true, help: 'Below 1, the camera shows more.' }),
  },
  food: {
    count: integer(1, { min: 1, max: 50_000, help: 'New food appears while there is less than this.' }),
    score: integer(10, { min: 0, max: 100, unit: 'points', help: 'What one piece of food scores.' }),
    remains: number(0.5, { min: 0, max: 1, help: "The share of a dead snake's cells that turn into food." }),
  },
  player: {
    respawns: toggle(false, { help: 'You hatch again after a crash, so the game is never lost.' }),
    respawnWait: number(1, { min: 0, max: 10, unit: 's', help: 'How long you lie still after hatching again.' }),
    shake: number(9, { min: 0, max: 90, unit: 'px', help: 'How much the picture shakes as you hatch again.' }),
  },
  rivals: {
    count: integer(0, { min: 0, max: 40_000, restart: true, help: 'How many computer snakes there always are.' }),
    length: integer(30, { min: 2, max: 300, unit: 'cells', help: 'The length with which one hatches.' }),
    longest: integer(48, { min: 2, max: 480, unit: 'cells', help: 'At this length, one eats without growing.' }),
    sight: integer(4, { min: 1, max: 40, unit: 'cells', help: 'How far one looks for food and for room.' }),
    whim: number(0.6, { min: 0, max: 1, help: 'How much chance decides its way. At 0 it turns only for a reason.' }),
    blunders: number(0.02, { min: 0, max: 1, help: 'The share of its steps that it takes without looking.' }),
  },
});
