// Draw order, by a bit set with rank queries. Each row holds a ticket, which rises with every spawn in its layer. The set has
// one bit for each ticket and a running count for each 32 of them, and a row's place among the rows in the set is the number
// of tickets below its own. That orders any rows in linear time, wherever they lie in their pools.
//
// Each thread first marks tickets in bits of its own, which are then merged into the set.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, laneOf, put } from '../../memory/kernels/access';

/** @inline */
export function addTicket(marks: usize, ticket: u32): void {
  put<u32>(marks, ticket >> 5, get<u32>(marks, ticket >> 5) | (1 << ticket));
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

/**
 * The marks of a thread. `words` is a multiple of 16, so that no two share a cache line.
 * @inline
 */
export function marksOf(local: usize, marks: usize, words: i32): usize {
  return marks + laneOf(local) * (words << 2);
}

/** Clears some words, from a multiple of 4 on, of every thread's marks. */
export function clearMarks(first: i32, end: i32, local: usize, marks: usize): void {
  for (let at = marks + (first << 2); at < marks + (end << 2); at += 16) v128.store(at, i32x4.splat(0));
}

/** Makes the set from the marks, and returns how many tickets are in it. */
export function mergeMarks(ticketSet: usize, marks: usize, words: i32, lanes: i32): i32 {
  for (let lane = 1; lane < lanes; lane++)
    for (let at = marks; at < marks + (words << 2); at += 16)
      v128.store(at, v128.or(v128.load(at), v128.load(at + lane * (words << 2))));
  let total = 0;
  for (let word = 0; word < words; word++) {
    store<u32>(ticketSet + (word << 3), get<u32>(marks, word));
    store<i32>(ticketSet + (word << 3), total, 4);
    total += popcnt<u32>(get<u32>(marks, word));
  }
  return total;
}

export function markAllTickets(first: i32, end: i32, local: usize, pool: usize, marks: usize, words: i32): void {
  const tickets = addressIn(pool, PoolWord.ticket);
  for (let row = first, own = marksOf(local, marks, words); row < end; row++) addTicket(own, get<u32>(tickets, row));
}

/** Closes the gaps that destroyed rows left between tickets. */
export function renumberTickets(first: i32, end: i32, local: usize, pool: usize, ticketSet: usize): void {
  const tickets = addressIn(pool, PoolWord.ticket);
  for (let row = first; row < end; row++) put<i32>(tickets, row, rankOf(ticketSet, get<u32>(tickets, row)));
}
