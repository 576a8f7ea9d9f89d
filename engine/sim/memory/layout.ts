// A thread's own block of the heap, for TypeScript and for the kernels. This file is compiled as both.

/** Where things lie in a thread's block, which kernels take as `local`. It holds what would else be static. */
export enum Local {
  /** A kernel's second result, as a 64-bit float. */
  result = 0,
  /** What the caller tells a kernel beyond its parameters. */
  request = 16,
  /** From here on, a kernel keeps what it likes until it returns. */
  own = 144,
  bytes = 32_768,
}
