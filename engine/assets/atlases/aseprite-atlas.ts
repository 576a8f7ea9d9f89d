import { quote } from '../../config/input-error.ts';
import { sheetOf } from '../aseprite/sheet.ts';
import type { Atlas } from './atlas.ts';

/** An Aseprite file's frames are named by their numbers, from 0. */
export function addAseprite(atlas: Atlas, bytes: Uint8Array): Atlas {
  const { reader, file } = atlas;
  const { sprite, corners, png, width, height } = sheetOf(reader.pathOf(file), bytes);
  if (!sprite.hasSquarePixels) reader.note(file, 'its pixel aspect ratio is not used. Give its entities a `stretch`.');
  const picture = reader.addPicture(`${file} (frames).png`, png, width, height);
  const frames = corners.map((corner, index) =>
    atlas.addFrame(String(index), picture, {
      ...corner,
      size: [sprite.width, sprite.height],
      ms: sprite.frames[index].ms,
    }),
  );
  for (const tag of sprite.tags) {
    const own = frames.slice(tag.from, tag.to + 1);
    if (own.length > 0) atlas.addTag(tag, own);
    else reader.note(file, `tag ${quote(tag.name)} has no frames, and is left out.`);
  }
  sprite.slices.forEach((slice, index) => atlas.addSlice(slice, index, (from) => frames[from]));
  return atlas;
}
