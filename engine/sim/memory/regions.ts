// Where a heap's regions lie, and moving them when they grow.
import type { Column, FieldType } from '../basics/number-types.ts';

export const PAGE_BYTES = 65_536;
/** Addresses stay positive 32-bit integers below this. */
export const MAX_BYTES = 0x7fff0000;
/** A region starts on a cache line. */
export const LINE_BYTES = 64;
/** A region is padded to this many values, so that a vector loop needs no tail. */
const PADDING = 16;

/** A typed stretch of the heap. It has an address once the heap is laid out. */
export interface Region<Values extends Column = Column> {
  address: number;
  length: number;
  type: FieldType<Values>;
}

/** A length, or a function that gives it for each layout. It never shrinks. */
export type Length = number | (() => number);

/** A region, with the length that it asks for and the value that it starts with. */
export interface Reservation {
  region: Region;
  length: Length;
  initial?: number;
  /** How many of its values a layout moves. The pages past those are not touched, and so take no memory until they are used. */
  kept?: Length;
}

export const valueOf = (length: Length) => (typeof length === 'number' ? length : length());
export const bytesOf = ({ type, length }: Region) =>
  Math.ceil(length / PADDING) * PADDING * type.array.BYTES_PER_ELEMENT;
export const lineAfter = (address: number) => Math.ceil(address / LINE_BYTES) * LINE_BYTES;
export const pagesOf = (bytes: number) => Math.ceil(bytes / PAGE_BYTES);

/** Each region's offset and length as they are asked for now, and the bytes that all take. */
export function planRegions(reservations: readonly Reservation[]) {
  let bytes = 0;
  const places = reservations.map(({ region, length: asked }) => {
    const [offset, length] = [bytes, valueOf(asked)];
    bytes = lineAfter(offset + bytesOf({ ...region, length }));
    return { offset, length };
  });
  return { places, bytes };
}

/** Puts the regions at their places after `start`, with what they hold. The two buffers may be the same. */
export function moveRegions(
  reservations: readonly Reservation[],
  { places }: ReturnType<typeof planRegions>,
  start: number,
  from: ArrayBufferLike,
  to: ArrayBufferLike,
): void {
  const [source, target] = [new Uint8Array(from), new Uint8Array(to)];
  // Within one memory no region moves down, so going from the last to the first overwrites nothing that has yet to move.
  for (let index = places.length - 1; index >= 0; index--) {
    const [{ region, initial, kept = Infinity }, { offset, length }] = [reservations[index], places[index]];
    const [earlier, address] = [region.address, start + offset];
    const end = earlier + bytesOf({ ...region, length: Math.min(valueOf(kept), region.length) });
    if (from !== to) target.set(source.subarray(earlier, end), address);
    else if (address !== earlier) target.copyWithin(address, earlier, end);
    Object.assign(region, { address, length });
    if (earlier === 0 && initial !== undefined) new region.type.array(to, address, length).fill(initial);
  }
}
