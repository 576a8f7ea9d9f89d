// A thread's own block of the heap, for TypeScript and for the kernels. This file is compiled as both.

/** The address of the first thread's block. The others follow it. Kernels read a word near 0 where they have nothing to look up. */
export const FIRST_LOCAL = 64;

/** Where things lie in a thread's block, which kernels take as `local`. It holds what would else be static. */
export const enum Local {
  /** A kernel's second result, as a 64-bit float. */
  result = 0,
  /** What the caller tells a kernel beyond its parameters. */
  request = 16,
  /** From here on, a kernel keeps what it likes until it returns. */
  own = 144,
  /** A game's own kernels may overwrite all before this. What follows lasts from job to job. */
  bytes = 32_768,
  /** A 64-bit sum that the thread's chunks of a job add to. It is 0 between jobs. */
  sum = bytes,
  /** The greatest width that the thread has packed of a layer. */
  widest = bytes + 16,
  /** From one thread's block to the next. */
  stride = bytes + 64,
}

/** Three digits of this many bits cover a 32-bit key, and their counts stay in the first-level cache. */
export const DIGIT_BITS = 11;
