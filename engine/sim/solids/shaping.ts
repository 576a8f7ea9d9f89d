// What cuts tiles and outlines into pieces. A game with no map loads none of it.
export { resizedMap } from '../../formats/tile-size.ts';
export { SceneSolids } from './scene-solids.ts';
export { TileSolids } from './tile-solids.ts';
export { cellAtPoint, cellsBeside, centreOfCell, isStaggered } from '../../formats/tiling.ts';
export { FineGrid } from './fine-grid.ts';
