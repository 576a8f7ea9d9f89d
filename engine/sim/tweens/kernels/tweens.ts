// A step of each running tween. No two of those have one field of one entity, so a record writes only itself and that.
import { writeValue } from '../../entities/kernels/values';
import { ValueType } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { ease, lerp, progressOf } from '../easing.both';
import { COLOR, TrackWord, TweenByte, TweenFlag, TweenState, TweenWord } from '../layout';

/** A colour goes channel by channel. */
function blend(from: u32, to: u32, share: f64): u32 {
  let color: u32 = 0;
  for (let shift: u32 = 0; shift < 24; shift += 8)
    color |= (<u32>nearest(min(max(lerp((from >> shift) & 0xff, (to >> shift) & 0xff, share), 0), 0xff))) << shift;
  return color;
}

/** Returns how many have ended, by their last step or with their entity. */
export function stepTweens(first: i32, end: i32, local: usize, records: usize, tracks: usize, tick: i32): i32 {
  let ended = 0;
  // Neighbours are often in step, and then share their easing.
  let lastTiming: u64 = 0;
  let lastBytes: u32 = 0;
  let share: f64 = 0;
  for (
    let record = records + first * TweenWord.length * 4, last = records + end * TweenWord.length * 4;
    record < last;
    record += TweenWord.length * 4
  ) {
    const bytes = get<u32>(record, TweenWord.bytes);
    if (bytes >> (TweenByte.state * 8) != TweenState.running) continue;
    const track = tracks + (bytes & 0xff) * TrackWord.length * 4;
    const slot = get<i32>(record, TweenWord.slot);
    const row = get<i32>(addressIn(track, TrackWord.rowOfSlot), slot);
    const isAlive =
      <u32>row < <u32>addressIn(track, TrackWord.count) &&
      get<i32>(addressIn(track, TrackWord.slots), row) == slot &&
      get<i32>(addressIn(track, TrackWord.generations), slot) == get<i32>(record, TweenWord.generation);
    if (!isAlive || tick >= get<i32>(record, TweenWord.end)) {
      put<u8>(record + TweenWord.bytes * 4, TweenByte.state, <u8>TweenState.over);
      ended++;
      if (!isAlive) put<i32>(record, TweenWord.end, -1);
      if (!isAlive) continue;
    }
    const timing = load<u64>(record + TweenWord.start * 4);
    if (timing != lastTiming || bytes >> 8 != lastBytes) {
      const curve = (bytes >> (TweenByte.curve * 8)) & 0xff;
      const isYoyo = ((bytes >> (TweenByte.flags * 8)) & TweenFlag.isYoyo) != 0;
      share = ease(curve >> 2, curve & 3, progressOf(tick - <i32>timing, <i32>(timing >> 32), isYoyo));
      lastTiming = timing;
      lastBytes = bytes >> 8;
    }
    const column = addressIn(track, TrackWord.column);
    const type = <i32>addressIn(track, TrackWord.type);
    const from = get<f64>(record, 0);
    const to = get<f64>(record, 1);
    if (type == ValueType.f32) put<f32>(column, row, <f32>lerp(from, to, share));
    else if (type == COLOR) put<u32>(column, row, blend(<u32>from, <u32>to, share));
    else writeValue(column, <ValueType>type, row, lerp(from, to, share));
  }
  return ended;
}
