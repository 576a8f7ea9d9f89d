// The kernels that TypeScript calls.
export { countDigits, placePairs, sumDigits } from './radix-sort';
