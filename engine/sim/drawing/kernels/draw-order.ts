// Draw order, by a bit set with rank queries. Each row holds a ticket, which rises with every spawn in its layer. The set has
// one bit for each ticket and a running count for each 32 of them, and a row's place among the rows in the set is the number
// of tickets below its own. That orders any rows in linear time, wherever they lie in their pools.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';

/** @inline */
export function addTicket(ticketSet: usize, ticket: u32): void {
  const word = ticketSet + ((ticket >> 5) << 3);
  store<u32>(word, load<u32>(word) | (1 << ticket));
}

/** @inline */
export function hasTicket(ticketSet: usize, ticket: u32): bool {
  return ((load<u32>(ticketSet + ((ticket >> 5) << 3)) >> ticket) & 1) != 0;
}

/** @inline */
export function rankOf(ticketSet: usize, ticket: u32): i32 {
  const word = ticketSet + ((ticket >> 5) << 3);
  return load<i32>(word, 4) + popcnt<u32>(load<u32>(word) & ((1 << ticket) - 1));
}

export function clearTicketSet(ticketSet: usize, tickets: i32): void {
  memory.fill(ticketSet, 0, ((tickets + 31) >> 5) << 3);
}

/** Fills in the running counts, and returns how many tickets are in the set. */
export function countTicketSet(ticketSet: usize, tickets: i32): i32 {
  let total = 0;
  for (let word = ticketSet, end = ticketSet + (((tickets + 31) >> 5) << 3); word < end; word += 8) {
    store<i32>(word, total, 4);
    total += popcnt<u32>(load<u32>(word));
  }
  return total;
}

export function addAllTickets(pool: usize, count: i32, ticketSet: usize): void {
  const tickets = addressIn(pool, PoolWord.ticket);
  for (let row = 0; row < count; row++) addTicket(ticketSet, get<u32>(tickets, row));
}

/** Closes the gaps that destroyed rows left between tickets. */
export function renumberTickets(pool: usize, count: i32, ticketSet: usize): void {
  const tickets = addressIn(pool, PoolWord.ticket);
  for (let row = 0; row < count; row++) put<i32>(tickets, row, rankOf(ticketSet, get<u32>(tickets, row)));
}

/** Three digits of this many bits cover a 32-bit key, and their counts stay in the first-level cache. */
const RADIX_BITS = 11;
const DIGITS = 1 << RADIX_BITS;
const starts = memory.data(DIGITS * 4 * 3);

/**
 * Turns each of `count` float keys into its place in sorted order; equal keys keep their order. It is a least-significant-digit
 * radix sort in three passes. Scratch: 16 bytes a key.
 */
export function sortPlaces(keys: usize, count: i32, scratch: usize): void {
  let from = scratch;
  let to = scratch + (count << 3);
  memory.fill(starts, 0, DIGITS * 4 * 3);
  for (let index = 0; index < count; index++) {
    const bits = get<u32>(keys, index);
    // With its sign flipped, or all its bits if it is negative, a float sorts as a whole number.
    const key = bits ^ ((<u32>((<i32>bits) >> 31)) | 0x80000000);
    put<u64>(from, index, ((<u64>index) << 32) | key);
    for (let pass = 0; pass < 3; pass++) {
      const digit = pass * DIGITS + ((key >> (pass * RADIX_BITS)) & (DIGITS - 1));
      put<i32>(starts, digit, get<i32>(starts, digit) + 1);
    }
  }
  for (let pass = 0; pass < 3; pass++) {
    const next = starts + pass * DIGITS * 4;
    for (let digit = 0, total = 0; digit < DIGITS; digit++) {
      const keysWithDigit = get<i32>(next, digit);
      put<i32>(next, digit, total);
      total += keysWithDigit;
    }
    for (let index = 0; index < count; index++) {
      const pair = get<u64>(from, index);
      const digit = ((<u32>pair) >> (pass * RADIX_BITS)) & (DIGITS - 1);
      const place = get<i32>(next, digit);
      put<i32>(next, digit, place + 1);
      if (pass < 2) put<u64>(to, place, pair);
      else put<i32>(keys, <i32>(pair >> 32), place);
    }
    const spent = from;
    from = to;
    to = spent;
  }
}
