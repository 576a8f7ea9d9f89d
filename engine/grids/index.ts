// The public entry `emberfield/grids`: a number in each cell of the world, and rules for those.
export type { DepositOptions, SampleOptions, SteerOptions } from './agents.ts';
export { defineGrid, type GridFeature } from './define-grid.ts';
export type { GridColor, GridDefinition, GridLook } from './definition.ts';
export type { DiffuseOptions, Grid } from './grid.ts';
export type { CellMarks } from './marks.ts';
export { createNoise, type NoiseOptions } from './noise.ts';
export type { GridReader } from './reader.ts';
export { moveCells, updateCells, type CellRule, type Cells, type Grids } from './rules.ts';
export type { GridShape } from './shapes.ts';
