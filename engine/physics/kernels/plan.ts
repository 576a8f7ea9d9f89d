// Reading the plan and its tables, and what lies where in a thread's own block.
import { addressIn, floatIn, get, isDestroyed, PoolWord, put, readValue, SLOT_BITS } from '../../kernels/index';
import {
  FIRST_ID_WORD,
  INDEX_BYTES,
  KEY_BITS,
  KIND_IDS,
  KindWord,
  PlanWord,
  PROPERTY_WORDS,
  ROW_BITS,
} from '../layout';
import { withinHalfTurn } from './vectors';

/** Two shapes are in contact when they are within this many pixels. */
export const MARGIN: f32 = 0.5;
export const KEY_MASK = (1 << KEY_BITS) - 1;

/** Offsets in a thread's own block. The engine's rays use what lies above these. */
export enum Own {
  hullA = 256,
  hullB = 512,
  shape = 768,
  body = 896,
  manifold = 1024,
  finder = 1152,
  ground = 1216,
  lattices = 1344,
  hints = 1472,
  colourCounts = 1600,
  /** A link between the ground and itself, for the lanes that are left over, and room for one entry of a list with its box and pull. */
  idle = 1888,
  single = 1984,
  near = 2048,
  seamColours = 4096,
  end = 20480,
}

export enum Which {
  awake,
  scenery,
  sleepers,
}

/** @inline */
export function countIn(table: usize, word: i32): i32 {
  return get<i32>(table, word);
}

/** @inline */
export function indexOf(plan: usize, which: Which): usize {
  return plan + (FIRST_ID_WORD + KIND_IDS) * 4 + which * INDEX_BYTES;
}

/** @inline */
export function kindAt(plan: usize, number: i32): usize {
  return addressIn(plan, PlanWord.kinds) + number * KindWord.length * 4;
}

/** @inline */
export function rowIn(entry: i32): i32 {
  return entry & ((1 << ROW_BITS) - 1);
}

/**
 * The table of a key's kind, or 0 if that has no bodies.
 * @inline
 */
export function kindOfKey(plan: usize, key: i32): usize {
  return addressIn(plan, FIRST_ID_WORD + ((key & KEY_MASK) >> SLOT_BITS));
}

/** @inline */
export function keyOf(kind: usize, row: i32): i32 {
  const pool = addressIn(kind, KindWord.pool);
  return (countIn(pool, PoolWord.id) << SLOT_BITS) | get<i32>(addressIn(pool, PoolWord.slot), row);
}

/** The row of the living entity that has a key's slot, or −1. */
export function rowOfKey(kind: usize, key: i32): i32 {
  const slot = key & ((1 << SLOT_BITS) - 1);
  const pool = addressIn(kind, KindWord.pool);
  if (!kind || slot >= countIn(pool, PoolWord.rows)) return -1;
  const row = get<u32>(addressIn(pool, PoolWord.rowOfSlot), slot);
  if (row >= <u32>countIn(kind, KindWord.count)) return -1;
  return get<i32>(addressIn(pool, PoolWord.slot), row) == slot && !isDestroyed(pool, row) ? row : -1;
}

/**
 * A row's value in the column whose address is a word of a table.
 * @inline
 */
export function read<T>(table: usize, word: i32, row: i32): T {
  return get<T>(addressIn(table, word), row);
}

/** @inline */
export function write<T>(table: usize, word: i32, row: i32, value: T): void {
  put<T>(addressIn(table, word), row, value);
}

/**
 * `first` is the word at which a table's properties begin.
 * @inline
 */
export function propertyIn(table: usize, first: i32, property: i32, row: i32): f32 {
  const word = first + property * PROPERTY_WORDS;
  const column = addressIn(table, word);
  return column ? <f32>readValue(column, countIn(table, word + 1), row) : floatIn(table, word + 2);
}

/** @inline */
export function lengthOf(x: f32, y: f32): f32 {
  return sqrt(x * x + y * y);
}

/** @inline */
export function clamped(value: f32, least: f32, most: f32): f32 {
  return min(max(value, least), most);
}

/**
 * Adds some bits to a fingerprint.
 * @inline
 */
export function mixed(fingerprint: u32, bits: u32): u32 {
  return rotl<u32>((fingerprint ^ bits) * 0x9e3779b1, 15);
}

/** Writes an angle within half a turn of 0, where a float is exact enough. The angle before follows it, so the picture turns the short way. */
export function turnEntity(pool: usize, row: i32, angle: f32): void {
  const own = abs(angle) > Mathf.PI ? withinHalfTurn(angle) : angle + 0;
  const before = read<f32>(pool, PoolWord.previousAngle, row);
  write<f32>(pool, PoolWord.angle, row, own);
  if (abs(own - before) > Mathf.PI) write<f32>(pool, PoolWord.previousAngle, row, own - withinHalfTurn(own - before));
}
