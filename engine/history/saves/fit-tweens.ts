// Saved tweens on the fields that their kinds have now. Those of a field or a kind that was dropped are over.
import { isNumeric } from '../../formats/field-values.ts';
import type { Vocabulary } from '../../formats/scene.ts';
import { TweenByte, TweenFlag, TweenState, TweenWord } from '../../sim/tweens/layout.ts';
import { Fresh } from '../../sim/tweens/records.ts';
import type { TweensCheckpoint } from '../../sim/tweens/tweens.ts';
import type { Renames } from './renames.ts';

export function fitTweens(saved: TweensCheckpoint, { kinds }: Vocabulary, renames: Renames): TweensCheckpoint {
  const fates = saved.tracks.map(([savedKind, savedField]) => {
    if (savedKind === null) return { kind: null, name: savedField, convert: undefined };
    const [kind, field] = [
      renames.follow('kind', savedKind)?.name ?? '',
      renames.follow('field', savedField, savedKind),
    ];
    const type = field && kinds.get(kind)?.get(field.name);
    return type && isNumeric(type) ? { ...field, kind } : undefined;
  });
  /** What it adds is converted as the difference from 0. */
  function converted(track: number, value: number, isAmount: boolean): number {
    const convert = fates[track]?.convert;
    return convert ? Number(convert(value)) - (isAmount ? Number(convert(0)) : 0) : value;
  }

  const [words, fresh] = [saved.words.slice(), saved.fresh.slice()];
  const [floats, bytes] = [new Float64Array(words.buffer), new Uint8Array(words.buffer)];
  for (let at = 0; at < words.length; at += TweenWord.length) {
    const own = bytes.subarray((at + TweenWord.bytes) * 4);
    const [track, flags] = [own[TweenByte.track], own[TweenByte.flags]];
    if (!fates[track]) [own[TweenByte.state], words[at + TweenWord.end]] = [TweenState.over, -1];
    if (flags & TweenFlag.isOnPath) continue;
    const isAmount = (flags & TweenFlag.isRelative) !== 0 && own[TweenByte.state] === TweenState.waiting;
    floats.set([converted(track, floats[at / 2], false), converted(track, floats[at / 2 + 1], isAmount)], at / 2);
  }
  for (let at = 0; at < fresh.length; at += Fresh.length) {
    const [track, flags] = [fresh[at + Fresh.track], fresh[at + Fresh.flags]];
    if (!fates[track]) fresh[at + Fresh.end] = -1;
    if (!(flags & TweenFlag.isOnPath))
      fresh[at + Fresh.to] = converted(track, fresh[at + Fresh.to], (flags & TweenFlag.isRelative) !== 0);
  }
  return { ...saved, words, fresh, tracks: fates.map((fate) => (fate ? [fate.kind, fate.name] : [null, ''])) };
}
