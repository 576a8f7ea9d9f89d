// The kernels of the fog's own module, which only a game with fog downloads.
export { closeEyes, castSight, placeEyes, sumWalls } from './sight';
