import { f32 } from '../basics/number-types.ts';
import { field } from './fields.ts';
import type { Pool } from './pool.ts';
import type { Heap } from '../memory/heap.ts';

/** The fields of a kind whose entities can be knocked about: `fields: { ...pushable }`. `move` adds the push to the velocity, and steering leaves it alone. */
export const pushable = {
  /** Pixels a second, which fade by themselves. */
  pushX: /* @__PURE__ */ field(f32, {}),
  pushY: /* @__PURE__ */ field(f32, {}),
  /** A push carries as far as it would in this many seconds at its first speed. With 0 that is 0.2. */
  pushTime: /* @__PURE__ */ field(f32, { min: 0 }),
};

/** @internal Fields of a game's own that only have these names do not count. */
export const isPushable = ({ kind }: Pool) => kind.fields.pushX === pushable.pushX;

/** @internal */
export function movePushed(heap: Heap, { count, storage }: Pool, dt: number): void {
  const { pushX, pushY, pushTime } = storage.columns;
  heap.inChunks(
    'movePushed',
    count,
    2048,
    storage.address,
    pushX.byteOffset,
    pushY.byteOffset,
    pushTime.byteOffset,
    dt,
  );
}
