// One key can't order a long wall, whose far end is behind a walker while its near end is before another. So its picture is cut into
// upright strips, and each is ordered by the middle of the ground that it stands on. A square needs none: its centre is right for all.
import { IS_STRIP, RECORD_WORDS, SpriteField } from '../../layouts/record-layout.ts';
import { maskOf, type Records } from '../../layouts/records.ts';
import { u32 } from '../basics/number-types.ts';
import { BodyFlag, PoolWord } from '../entities/layout.ts';
import type { Pool } from '../entities/pool.ts';
import type { Sprites } from '../entities/sprites.ts';
import type { ShownRows } from '../entities/stillness.ts';
import type { Heap } from '../memory/heap.ts';
import type { Guests, Layer } from './layer.ts';

/** The strips that a kind may add to one view. With more, they are too small for their order to show. */
export const STRIP_ROOM = 32_768;
const MOST_STRIPS = 64;
const STEPS = maskOf(SpriteField.stripTo);

/** Whether a kind's body is the ground under its picture, and may be oblong. */
export function hasFootprint({ kind, storage }: Pool): boolean {
  const { body, bodyFlags } = storage;
  return body?.shape === 'box' && !kind.isRegion && !(bodyFlags & (BodyFlag.takesHeight | BodyFlag.turns));
}

/** Counts the bits that are set. */
function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Cuts one pool's oblong pictures for one view. The first strip takes the place of its entity's record, and the rest are guests. */
export class Strips implements Guests {
  /** Four numbers for each strip: the index of its entity's key, the index of its own, and where it begins and ends in the picture. */
  private readonly cuts: number[] = [];

  constructor(
    private readonly setting: { heap: Heap; sprites: Sprites; layer: Layer; aspect: number },
    private readonly pool: Pool,
    private readonly rows: ShownRows,
  ) {}

  join(_: unknown, keys: Float32Array, first: number): number | undefined {
    const { heap, sprites, layer, aspect } = this.setting;
    const [{ kind, count, storage }, { floats, bodyFlags }, { cuts }] = [this.rows, this.pool.storage, this];
    const { x, y, ticket, angle, stretch, flipX, flipY, sprite, [kind.measure]: measures } = storage.columns;
    const shown = heap.view({ ...layer.ticketSet, type: u32 });
    const follows = bodyFlags & BodyFlag.followsPose;
    /** Four numbers for each strip, as in `cuts`, but the second is its key itself. */
    const strips: number[] = [];
    let added = 0;
    for (let row = 0; row < count; row++) {
      const word = (ticket[row] >>> 5) * 2;
      if (!((shown[word] >>> ticket[row]) & 1) || angle[row] !== 0) continue;
      const tallness = measures[row] * (follows ? stretch[row] : 1);
      const [halfX, halfY] = [
        floats[PoolWord.bodyHalfWidth] * measures[row],
        floats[PoolWord.bodyHalfHeight] * tallness,
      ];
      const offsetX = floats[PoolWord.bodyX] * measures[row] * (follows && flipX[row] ? -1 : 1);
      const offsetY = floats[PoolWord.bodyY] * tallness * (follows && flipY[row] ? -1 : 1);
      const length = Math.abs(halfX - halfY);
      const width = measures[row] * floats[PoolWord.sizeScale];
      // Each strip is as wide as half the short side, so that its key lies within the ground all the way across it.
      const parts = Math.min(Math.ceil((2 * length) / Math.min(halfX, halfY)) + 1, MOST_STRIPS);
      if (!(width > 0 && parts > 0) || (length === 0 && offsetX + offsetY === 0)) continue;
      if ((added += parts - 1) > STRIP_ROOM) return undefined;

      const pivot = sprites.sizeOf(sprite[row]).pivot?.[0] ?? 0.5;
      const middle = (flipX[row] ? 1 - pivot : pivot) + ((offsetX - offsetY) * aspect) / 2 / width;
      const depth = (x[row] + y[row] + offsetX + offsetY) / 2;
      const rank = shown[word + 1] + bitsIn(shown[word] & ((1 << ticket[row]) - 1));
      /** From the body's centre, along its long side and to the right in the picture. */
      const along = (part: number) => (parts > 1 ? (2 * part) / (parts - 1) - 1 : 0) * length;
      const edge = (part: number) =>
        Math.min(Math.max(Math.round((middle + (along(part - 0.5) * aspect) / 2 / width) * STEPS), 0), STEPS);
      for (let part = 0; part < parts; part++) {
        const key = depth + (along(part) * Math.sign(halfX - halfY)) / 2;
        strips.push(rank, key, part === 0 ? 0 : edge(part), part === parts - 1 ? STEPS : edge(part + 1));
      }
    }
    for (let at = 0, next = first; at < strips.length; at += 4) {
      const own = strips[at] === strips[at - 4] ? next++ : strips[at];
      keys[own] = strips[at + 1];
      cuts.push(strips[at], own, strips[at + 2], strips[at + 3]);
    }
    return added;
  }

  write(out: Records, places: Int32Array): void {
    const { cuts } = this;
    for (let at = 0; at < cuts.length; at += 4) {
      const [from, to] = [places[cuts[at]], places[cuts[at + 1]]];
      out.words.copyWithin(to * RECORD_WORDS, from * RECORD_WORDS, (from + 1) * RECORD_WORDS);
      out.setBits(to, SpriteField.turning, IS_STRIP);
      out.setBits(to, SpriteField.stripFrom, cuts[at + 2]);
      out.setBits(to, SpriteField.stripTo, cuts[at + 3]);
    }
  }
}
