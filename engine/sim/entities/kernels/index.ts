// The kernels that TypeScript calls.
export { placeChildren, turnOffsets } from './attachment';
export { sumRows, takeDigest, writeKeysAndHandles, writeShowings } from './digest';
export { beginTick, confine, followTrails, markOutside, mayBeWild, move, movePushed, settleSpawns } from './motion';
export { fillRow, indexRows, permuteColumns, planRemoval, removeFromColumns } from './rows';
