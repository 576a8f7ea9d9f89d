// The kernels of the style pass, which only a game with looks or a cover downloads.
export { styleRows, thinOut, writeOrnaments } from './style';
