// The public entry `emberfield/lib/assembly/kernels`, in AssemblyScript: what a feature's own kernels need to read the engine's memory.
export { cos, sin } from '../sim/basics/sine.both';
export { readShape, Shape } from '../sim/broadphase/kernels/body';
export { isDestroyed } from '../sim/broadphase/kernels/side';
export { handleAt, rowOf } from '../sim/entities/kernels/handles';
export { readValue, writeValue } from '../sim/entities/kernels/values';
export { PoolWord, RowFlag, SLOT_BITS, ValueType } from '../sim/entities/layout';
export {
  addressIn,
  firstLanes,
  floatIn,
  gatherFour,
  get,
  leastOf,
  mostOf,
  put,
  scramble,
  squaredLengths,
} from '../sim/memory/kernels/access';
export { countDigits, placePairs, sumDigits } from '../sim/memory/kernels/radix-sort';
export { DIGIT_BITS } from '../sim/memory/layout';
export { castAtSolids, isSolid } from '../sim/solids/kernels/rays';
export { addressAt, latticeOf } from '../sim/solids/kernels/scan';
export {
  CornerValue,
  HitValue,
  LATTICES,
  LatticeValue,
  PieceFlag,
  PieceValue,
  TRACE_OFFSET,
} from '../sim/solids/layout';
