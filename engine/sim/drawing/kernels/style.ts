// Fills a pool's styled columns, which packing then takes for the pool's own. So a mask, teams' colours and far sprites
// cost nothing where they are not used. It only reads the world, and each row writes only itself.
import { RECORD_BYTES, ShapeField, ShapeType, SpriteField } from '../../../layouts/record-layout';
import { readValue } from '../../entities/kernels/values';
import { PoolWord, RowFlag, ValueType } from '../../entities/layout';
import { maskCellAt } from './mask';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { StyleWord, OrnamentWord, THINNING_SIDE, ViewWord } from '../layout';
import { visibleInBatch } from './cull';
import { BATCH_ROWS, halves, setField, wordOf } from './records';

/** @inline */
function wholeAt(column: usize, type: usize, row: i32): i32 {
  return type == ValueType.u8 ? get<u8>(column, row) : <i32>readValue(column, <ValueType>type, row);
}

/** @inline */
function product(a: u32, b: u32): u32 {
  const red = ((a >> 16) & 0xff) * ((b >> 16) & 0xff);
  return (
    ((red / 255) << 16) | (((((a >> 8) & 0xff) * ((b >> 8) & 0xff)) / 255) << 8) | (((a & 0xff) * (b & 0xff)) / 255)
  );
}

/** A row that is out of view or hidden gets no opacity, and nothing else. `placed` has the pool's positions as they are drawn. */
export function styleRows(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  placed: usize,
  styledColumns: usize,
  view: usize,
  style: usize,
): void {
  const mask = addressIn(style, StyleWord.mask);
  const cells = addressIn(style, StyleWord.cells);
  const known = addressIn(style, StyleWord.known);
  const teams = addressIn(style, StyleWord.teams);
  const marked = addressIn(style, StyleWord.marked);
  const markedBits = <i32>addressIn(style, StyleWord.markedBits);
  const frame = <i32>addressIn(style, StyleWord.frame);
  const outline = <u32>addressIn(style, StyleWord.outline);
  const outlined = addressIn(style, StyleWord.outlined);
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const alphas = addressIn(styledColumns, PoolWord.alpha);
  const tints = addressIn(styledColumns, PoolWord.tint);
  for (let batch = first; batch < end; batch += BATCH_ROWS) {
    for (let at = 0; at < BATCH_ROWS * 4; at += 16) v128.store(alphas + (batch << 2) + at, i32x4.splat(0));
    for (let shown = visibleInBatch(view, placed, batch, end); shown; shown &= shown - 1) {
      const row = batch + ctz(shown);
      if (mask && <usize>load<u8>(cells + (maskCellAt(mask, get<f32>(xs, row), get<f32>(ys, row)) << 1)) < known)
        continue;
      put<f32>(alphas, row, get<f32>(addressIn(pool, PoolWord.alpha), row));
      let tint = get<u32>(addressIn(pool, PoolWord.tint), row);
      if (teams) {
        const team = min<u32>(wholeAt(teams, addressIn(style, StyleWord.teamType), row), 255);
        const own = get<u32>(addressIn(style, StyleWord.tints), team);
        tint = tint == 0xffffff ? own : product(tint, own);
      }
      if (marked && wholeAt(marked, addressIn(style, StyleWord.markedType), row) & markedBits)
        tint = ((tint >> 1) & 0x7f7f7f) + (((<u32>addressIn(style, StyleWord.highlight)) >> 1) & 0x7f7f7f);
      put<u32>(tints, row, tint);
      if (frame >= 0) put<u16>(addressIn(styledColumns, PoolWord.sprite), row, <u16>frame);
      if (!outline) continue;
      const hasOutline = !outlined || wholeAt(outlined, addressIn(style, StyleWord.outlinedType), row) != 0;
      put<u32>(addressIn(styledColumns, PoolWord.value), row, hasOutline ? outline : 0);
    }
  }
}

/**
 * The first of four rows, from `row` on, of which any is shown, or `count` or more.
 * @inline
 */
function nextShown(alphas: usize, row: i32, count: i32): i32 {
  while (row < count && (row & 3) == 0 && !v128.any_true(v128.load(alphas + (row << 2)))) row += 4;
  return row;
}

/** Keeps one row in each square of `cell` pixels, where a view is so far out that the others would only cover it. */
export function thinOut(styledColumns: usize, count: i32, view: usize, cell: f32, bits: usize): void {
  const perPixel: f32 = 1 / cell;
  if (max(floatIn(view, ViewWord.halfWidth), floatIn(view, ViewWord.halfHeight)) * 2 * perPixel > <f32>THINNING_SIDE)
    return;
  const alphas = addressIn(styledColumns, PoolWord.alpha);
  memory.fill(bits, 0, (THINNING_SIDE * THINNING_SIDE) / 8);
  for (let row = nextShown(alphas, 0, count); row < count; row = nextShown(alphas, row + 1, count)) {
    if (get<u32>(alphas, row) == 0) continue;
    const column = (<i32>floor(get<f32>(addressIn(styledColumns, PoolWord.x), row) * perPixel)) & (THINNING_SIDE - 1);
    const line = (<i32>floor(get<f32>(addressIn(styledColumns, PoolWord.y), row) * perPixel)) & (THINNING_SIDE - 1);
    const word = (line * THINNING_SIDE + column) >> 5;
    if ((get<u32>(bits, word) >> column) & 1) put<f32>(alphas, row, 0);
    put<u32>(bits, word, get<u32>(bits, word) | (1 << column));
  }
}

/**
 * Whether four rows surely have no ring or no bar, as most of a crowd has. It knows the usual columns: bytes, and floats with one `full`.
 * @inline
 */
function areBare(ornament: usize, row: i32): bool {
  const values = addressIn(ornament, OrnamentWord.values);
  const valueType = addressIn(ornament, OrnamentWord.valueType);
  if (!values) return false;
  if (addressIn(ornament, OrnamentWord.type) != ShapeType.bar)
    return (
      valueType == ValueType.u8 &&
      !(load<u32>(values + row) & (((<u32>addressIn(ornament, OrnamentWord.bits)) & 0xff) * 0x01010101))
    );
  if (
    valueType != ValueType.f32 ||
    addressIn(ornament, OrnamentWord.fulls) | addressIn(ornament, OrnamentWord.isAlwaysShown)
  )
    return false;
  const fills = f32x4.div(v128.load(values + (row << 2)), f32x4.splat(floatIn(ornament, OrnamentWord.full)));
  return !v128.any_true(f32x4.lt(fills, f32x4.splat(1)));
}

/** Writes a shape's record for each row that is shown and has one, and returns how many. */
export function writeOrnaments(styledColumns: usize, count: i32, view: usize, ornament: usize, out: usize): i32 {
  const type = <u32>addressIn(ornament, OrnamentWord.type);
  const values = addressIn(ornament, OrnamentWord.values);
  const fulls = addressIn(ornament, OrnamentWord.fulls);
  const alphas = addressIn(styledColumns, PoolWord.alpha);
  let record = out;
  for (let row = nextShown(alphas, 0, count); row < count; row = nextShown(alphas, row + 1, count)) {
    if ((row & 3) == 0 && areBare(ornament, row)) {
      row += 3;
      continue;
    }
    if (get<u32>(alphas, row) == 0) continue;
    const value = values ? <f32>readValue(values, <ValueType>addressIn(ornament, OrnamentWord.valueType), row) : 1;
    let fill = floatIn(ornament, OrnamentWord.line);
    if (type == ShapeType.bar) {
      const fullType = <ValueType>addressIn(ornament, OrnamentWord.fullType);
      fill = value / (fulls ? <f32>readValue(fulls, fullType, row) : floatIn(ornament, OrnamentWord.full));
      if (!(fill < 1) && !addressIn(ornament, OrnamentWord.isAlwaysShown)) continue;
      fill = fill > 0 ? min<f32>(fill, 1) : 0;
    } else if (!((<i32>value) & (<i32>addressIn(ornament, OrnamentWord.bits)))) continue;

    const x = get<f32>(addressIn(styledColumns, PoolWord.x), row);
    const y = get<f32>(addressIn(styledColumns, PoolWord.y), row);
    const size =
      abs(get<f32>(addressIn(styledColumns, PoolWord.measure), row)) * floatIn(styledColumns, PoolWord.sizeScale);
    const movedX = x - get<f32>(addressIn(styledColumns, PoolWord.previousX), row);
    const moved = halves(f32x4(movedX, y - get<f32>(addressIn(styledColumns, PoolWord.previousY), row), 0, 0));
    const isFresh = get<u8>(addressIn(styledColumns, PoolWord.flags), row) & RowFlag.fresh;
    const height = max(size * floatIn(ornament, OrnamentWord.height), floatIn(ornament, OrnamentWord.leastHeight));
    const alpha = min<f32>(get<f32>(alphas, row), 1) * floatIn(ornament, OrnamentWord.alpha);
    put<f32>(record, wordOf(SpriteField.x), x - floatIn(view, ViewWord.x) + size * floatIn(ornament, OrnamentWord.x));
    put<f32>(record, wordOf(SpriteField.y), y - floatIn(view, ViewWord.y) + size * floatIn(ornament, OrnamentWord.y));
    const movement = i32x4.extract_lane(moved, 0) | (i32x4.extract_lane(moved, 1) << 16);
    put<i32>(record, wordOf(SpriteField.movement), isFresh ? 0 : movement);
    put<f32>(record, wordOf(SpriteField.width), size * floatIn(ornament, OrnamentWord.width));
    setField(record, SpriteField.angle, 0);
    setField(record, ShapeField.type, type);
    setField(record, SpriteField.tint, (<u32>addressIn(ornament, OrnamentWord.tint)) & 0xffffff);
    setField(record, SpriteField.alpha, <u32>nearest(alpha * 255));
    put<f32>(record, wordOf(ShapeField.thickness), height);
    put<f32>(record, wordOf(ShapeField.fill), fill);
    record += RECORD_BYTES;
  }
  return <i32>((record - out) / RECORD_BYTES);
}
