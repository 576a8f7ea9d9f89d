// The memory that a worker's threads share. One reserves all that it may ever grow to, which a phone refuses. So it never grows,
// and a larger one takes its place.
import type { ThreadPool } from '../threads/thread-pool.ts';
import { MAX_BYTES, PAGE_BYTES, pagesOf } from './regions.ts';

/** A memory that was outgrown is followed by one with this many times the bytes that are needed. */
const GROWTH = 1.25;

/** Gives `user` the pool's memory if that is free and large enough, or else a new one. With none to be had, it stops the helpers. */
export function takeSharedMemory(
  threadPool: ThreadPool,
  user: object,
  { bytes, snapshotBytes, isGrowing }: { bytes: number; snapshotBytes: number; isGrowing: boolean },
): ThreadPool['sharedMemory'] {
  const { sharedMemory: earlier } = threadPool;
  const isFree = earlier && (earlier.user ?? user) === user;
  if (
    isFree &&
    earlier.snapshotBytes >= snapshotBytes &&
    earlier.memory.buffer.byteLength >= bytes + earlier.snapshotBytes
  )
    return Object.assign(earlier, { user });
  const least = bytes + snapshotBytes;
  const pages = pagesOf(Math.max(Math.min(least * (isGrowing ? GROWTH : 1), MAX_BYTES), least));
  try {
    if (pages * PAGE_BYTES > MAX_BYTES) throw new RangeError('it has no room for a snapshot buffer.');
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
    return (threadPool.sharedMemory = {
      memory,
      snapshotBytes,
      arrays: earlier?.user === user ? earlier.arrays : [],
      user,
    });
  } catch {
    threadPool.stop('memory');
    return undefined;
  }
}
