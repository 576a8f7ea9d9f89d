// The JSON that TexturePacker and Aseprite write beside a packed image.
import * as v from 'valibot';
import { quote, unknownName } from '../../config/input-error.ts';
import { JsonDocument } from '../../formats/json-document.ts';
import { atLeast, finite, flag, list, named, numeric, oneOf, text, whole } from '../../formats/shapes.ts';
import { DIRECTIONS } from '../aseprite/marks.ts';
import { addTagsAndSlices } from './aseprite-export.ts';
import { bordersAround, pngBeside, type Atlas, type Packed, type Timed } from './atlas.ts';

const pixels = whole(0, 65_536);
const size = { w: whole(1, 65_536), h: whole(1, 65_536) };
const point = v.optional(atLeast({ x: finite, y: finite }));
const box = atLeast({ x: finite, y: finite, w: pixels, h: pixels });
const frameKeys = {
  frame: atLeast({ x: pixels, y: pixels, ...size }),
  rotated: v.optional(flag, false),
  spriteSourceSize: v.optional(atLeast({ x: finite, y: finite, w: v.optional(finite), h: v.optional(finite) })),
  sourceSize: v.optional(atLeast(size)),
  pivot: point,
  anchor: point,
  scale9Borders: v.optional(box),
  borders: v.optional(atLeast({ left: finite, top: finite, right: finite, bottom: finite })),
  duration: v.optional(whole(1, 65_535)),
};
const [frameList, frameHash] = [
  list(atLeast({ filename: v.optional(text, ''), ...frameKeys })),
  named(atLeast(frameKeys)),
];
const frames = v.lazy((input) => (Array.isArray(input) ? frameList : frameHash));
const scale = v.optional(v.pipe(numeric, v.minValue(0.001, 'the scale must be at least 0.001.')), 1);
const tag = atLeast({
  name: text,
  from: pixels,
  to: pixels,
  direction: v.optional(oneOf([...DIRECTIONS]), 'forward'),
  repeat: v.optional(v.pipe(numeric, whole(0, 65_535)), 0),
});
const sliceKey = atLeast({
  frame: pixels,
  bounds: box,
  center: v.optional(box),
  pivot: point,
});
const meta = atLeast({
  image: v.optional(text),
  scale,
  related_multi_packs: v.optional(list(text), []),
  frameTags: v.optional(list(tag), []),
  slices: v.optional(list(atLeast({ name: text, keys: list(sliceKey) })), []),
});
const shape = atLeast({
  frames: v.optional(frames),
  textures: v.optional(list(atLeast({ image: text, scale, frames })), []),
  animations: v.optional(named(list(text)), {}),
  meta: v.optional(meta, {}),
});

type RawFrame = v.InferOutput<typeof frameList>[number];

export async function addJsonAtlas(atlas: Atlas): Promise<void> {
  const { reader, file: first } = atlas;
  const lists = new Map<string, string[]>();
  const files = new Set([first]);
  for (const file of files) {
    const document = new JsonDocument(await reader.artText((atlas.file = file), 'an atlas'));
    const { frames, textures, animations, meta } = document.shaped(shape);
    if (!frames && textures.length === 0)
      document.fail([], 'expected "frames" or "textures", as TexturePacker and Aseprite write them.');
    const own: Timed[] = [];
    // Aseprite names no image when only the JSON is exported again.
    for (const page of frames ? [{ ...meta, image: meta.image ?? pngBeside(file), frames }] : textures) {
      const keys = Array.isArray(page.frames) ? [] : frames ? document.keysOf('frames') : Object.keys(page.frames);
      const hash = page.frames as Record<string, Omit<RawFrame, 'filename'>>;
      const raws = Array.isArray(page.frames)
        ? page.frames
        : keys
            .filter((key) => Object.hasOwn(hash, key))
            .map((filename) => ({ ...hash[filename], filename }) as RawFrame);
      const picture = await reader.pictureFor(file, page.image);
      if (raws.some((raw) => 'vertices' in raw))
        reader.note(
          file,
          'polygon packing is not supported, so frames may show parts of their neighbours. Pack with MaxRects.',
        );
      for (const raw of raws) own.push(atlas.addFrame(raw.filename, picture, { ...packedOf(raw), scale: page.scale }));
    }
    addTagsAndSlices(atlas, own, meta.frameTags, meta.slices);
    // Each page of a pack may list the whole of an animation, or its own part of it.
    for (const [name, names] of Object.entries(animations))
      lists.set(name, lists.has(name) ? [...new Set([...lists.get(name)!, ...names])] : names);
    for (const other of meta.related_multi_packs) files.add(reader.locate(file, other, 'page') ?? file);
  }

  atlas.file = first;
  for (const [name, names] of lists) {
    const missing = names.find((frame) => !atlas.hasFrame(frame));
    const known = () => atlas.frames.map((frame) => frame.name);
    if (missing !== undefined) throw atlas.fault(`animation ${quote(name)}: ${unknownName('frame', missing, known())}`);
    atlas.addAnimation(name, names);
  }
}

function packedOf(raw: RawFrame): Packed {
  const { frame, rotated, pivot = raw.anchor, duration, borders, scale9Borders: centre } = raw;
  const { x: left = 0, y: top = 0, w = frame.w, h = frame.h } = raw.spriteSourceSize ?? {};
  // Aseprite counts its inner padding in `frame`, and not in `spriteSourceSize`.
  const padding = duration !== undefined && frame.w > w && frame.w - w === frame.h - h ? (frame.w - w) / 2 : 0;
  const size: Packed['size'] = [frame.w - 2 * padding, frame.h - 2 * padding];
  const [width, height] = raw.sourceSize ? [raw.sourceSize.w, raw.sourceSize.h] : size;
  return {
    ...{ x: frame.x + padding, y: frame.y + padding, size, within: [left, top, width, height], turns: Number(rotated) },
    pivot: pivot && [pivot.x, pivot.y],
    borders: borders
      ? [borders.left, borders.top, borders.right, borders.bottom]
      : centre && bordersAround(centre, width, height),
    ms: duration,
  };
}
