// Saved tweens on the fields that their kinds have now. Those of a field or a kind that was dropped are over.
import { isNumeric } from '../../formats/field-values.ts';
import type { Fitting } from '../features/feature.ts';
import { TweenByte, TweenFlag, TweenState, TweenWord } from './layout.ts';
import { Fresh } from './records.ts';
import type { TweensCheckpoint } from './tweens.ts';

export function fitTweens(
  saved: TweensCheckpoint,
  { entities, vocabulary: { kinds }, renames }: Fitting,
): TweensCheckpoint {
  const fates = saved.tracks.map(([savedKind, savedField]) => {
    if (savedKind === null) return { kind: null, name: savedField, convert: undefined };
    const [kind, field] = [
      renames.follow('kind', savedKind)?.name ?? '',
      renames.follow('field', savedField, savedKind),
    ];
    const type = field && kinds.get(kind)?.get(field.name);
    return type && isNumeric(type) ? { ...field, kind } : undefined;
  });
  const valuesBySlot: Map<number, number>[] = [];
  function savedValue(track: number, slot: number): number {
    const [kind, field] = saved.tracks[track];
    const { columns, slot: slots } = entities.pools[kind!];
    valuesBySlot[track] ??= new Map(Array.from(columns[field], (value, row) => [slots[row], value]));
    return valuesBySlot[track].get(slot) ?? 0;
  }
  /** With `addsTo`, the value is what a tween adds to the entity in that slot. It then leads to the converted sum. */
  function converted(track: number, value: number, addsTo?: number): number {
    const convert = fates[track]?.convert;
    if (!convert || addsTo === undefined) return convert ? Number(convert(value)) : value;
    const from = savedValue(track, addsTo);
    return Number(convert(from + value)) - Number(convert(from));
  }

  const [words, fresh] = [saved.words.slice(), saved.fresh.slice()];
  const [floats, bytes] = [new Float64Array(words.buffer), new Uint8Array(words.buffer)];
  for (let at = 0; at < words.length; at += TweenWord.length) {
    const own = bytes.subarray((at + TweenWord.bytes) * 4);
    const [track, flags] = [own[TweenByte.track], own[TweenByte.flags]];
    if (!fates[track]) [own[TweenByte.state], words[at + TweenWord.end]] = [TweenState.over, -1];
    if (flags & TweenFlag.isOnPath) continue;
    const isAmount = (flags & TweenFlag.isRelative) !== 0 && own[TweenByte.state] === TweenState.waiting;
    floats.set(
      [
        converted(track, floats[at / 2]),
        converted(track, floats[at / 2 + 1], isAmount ? words[at + TweenWord.slot] : undefined),
      ],
      at / 2,
    );
  }
  for (let at = 0; at < fresh.length; at += Fresh.length) {
    const [track, flags] = [fresh[at + Fresh.track], fresh[at + Fresh.flags]];
    if (!fates[track]) fresh[at + Fresh.end] = -1;
    if (!(flags & TweenFlag.isOnPath))
      fresh[at + Fresh.to] = converted(
        track,
        fresh[at + Fresh.to],
        flags & TweenFlag.isRelative ? fresh[at + Fresh.slot] : undefined,
      );
  }
  return { ...saved, words, fresh, tracks: fates.map((fate) => (fate ? [fate.kind, fate.name] : [null, ''])) };
}
