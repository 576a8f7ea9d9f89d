// Aseprite's JSON lists every tag by the sprite's own frame numbers, whichever frames it holds. A frame's name has its
// number among those that were chosen for the export, counting the empty ones that were then left out.
import { quote } from '../../config/input-error.ts';
import type { Slice, Tag } from '../aseprite/marks.ts';
import type { Atlas, Timed } from './atlas.ts';

export function addTagsAndSlices(atlas: Atlas, frames: readonly Timed[], tags: Tag[], slices: Slice[]): void {
  const backwards = tags.find(({ from, to }) => from > to);
  if (backwards) throw atlas.fault(`tag ${quote(backwards.name)} ends before it begins.`);
  const { byNumber, only } = numbered(atlas, frames, tags);
  const numbers = [...byNumber.keys()];
  const frameIn = (from: number, end: number) => byNumber.get(numbers.find((each) => each >= from && each < end) ?? -1);
  let blank: Timed | undefined;
  for (const tag of tags) {
    let shown = frameIn(tag.from, tag.to + 1);
    if (only && (tag.from < only.from || tag.to > only.to)) continue;
    if (!shown) {
      atlas.reader.note(atlas.file, `tag ${quote(tag.name)} has no frame in this export, and is left out.`);
      continue;
    }
    // The time of an empty frame was left out with it, so it takes its neighbour's.
    const own = Array.from({ length: tag.to - tag.from + 1 }, (_, step) => {
      const frame = byNumber.get(tag.from + step);
      if (frame) return (shown = frame);
      const { width, height, resolution: scale, x, y } = shown!;
      const within: [number, number, number, number] = [0, 0, width * scale, height * scale];
      const { file, fileWidth, fileHeight } = shown!;
      blank ??= atlas.addFrame(
        'empty',
        { file, fileWidth, fileHeight, isVector: false },
        { x, y, size: [0, 0], within, scale },
      );
      return { ...blank, ms: shown!.ms };
    });
    atlas.addTag(tag, own);
  }
  slices.forEach((slice, index) => atlas.addSlice(slice, index, frameIn));
}

/** The frames by the sprite's own numbers, and the tag that was exported, if only one was. */
function numbered(atlas: Atlas, frames: readonly Timed[], tags: Tag[]): { byNumber: Map<number, Timed>; only?: Tag } {
  const byPlace = (first = 0) => new Map(frames.map((frame, place) => [first + place, frame]));
  const end = tags.reduce((most, { to }) => Math.max(most, to + 1), 0);
  const inNames = frames.map(({ name }) => Number(/(\d+)(\.\w+)?$/.exec(name)?.[1]));
  const rises = inNames.every((number, place) => number > (inNames[place - 1] ?? -1));
  const [first, last] = [inNames[0], inNames.at(-1)!];
  // Names may also count from 1, or within each tag. Only the usual form of a name is sure to count from 0.
  const isUsual = frames.every(({ name }) => / \d+\.ase(prite)?$/.test(name));
  const hasNoGap = last - first + 1 === frames.length;
  const isWhole =
    end <= frames.length && (!rises || (hasNoGap && (!isUsual || (first === 1 && end === frames.length))));
  if (isWhole || tags.length === 0) return { byNumber: byPlace() };

  const byName = (shift: number) => new Map(frames.map((frame, place) => [inNames[place] + shift, frame]));
  if (rises && (last + 1 >= end || tags.some(({ from, to }) => from === first && to === last && from > 1)))
    return { byNumber: byName(0), only: tags.find(({ from, to }) => from === first && to === last) };
  const isCounted = rises && (isUsual || !hasNoGap);
  const length = isCounted ? last + 1 : frames.length;
  const only = exportedTag(atlas, frames, tags, length);
  if (only) return { byNumber: isCounted ? byName(only.from) : byPlace(only.from), only };
  if (rises) return { byNumber: byName(0) };
  throw atlas.fault(
    `its tags cover ${end} frames, and it has ${frames.length}, whose names do not say which. End the item filename in {frame}, or export them all.`,
  );
}

function exportedTag(atlas: Atlas, frames: readonly Timed[], tags: Tag[], length: number): Tag | undefined {
  const wordsOf = (text: string) =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  const isIn = (text: string, { name }: Tag) => wordsOf(text).includes(wordsOf(name));
  const longestName = (some: Tag[]) => some.toSorted((a, b) => b.name.length - a.name.length)[0];
  const long = tags.filter(({ from, to }) => to - from + 1 >= length);
  const fitting = long.filter(({ from, to }) => to - from + 1 === length);
  const named =
    longestName(long.filter((tag) => frames.every(({ name }) => isIn(name, tag)))) ??
    longestName(fitting.filter((tag) => isIn(atlas.file.replace(/.*\//, ''), tag)));
  if (named || fitting.length < 2) return named ?? fitting[0];
  const names = fitting.slice(0, 5).map(({ name }) => quote(name));
  throw atlas.fault(
    `only one tag was exported, and it could be ${names.join(' or ')}. Put its name in this file's name, or {tag} in the item filename.`,
  );
}
