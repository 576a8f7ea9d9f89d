// The kernels of the style pass, which only a game with looks, a projection or a cover downloads.
export { placeRows } from './place';
export { styleRows, thinOut, writeOrnaments } from './style';
