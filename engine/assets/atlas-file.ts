// The JSON that TexturePacker and Aseprite write beside a packed image.
import * as v from 'valibot';
import { InputError, quote, unknownName } from '../config/input-error.ts';
import { JsonDocument } from '../formats/json-document.ts';
import { atLeast, finite, flag, list, named, numeric, oneOf, text, whole } from '../formats/shapes.ts';
import { checkFrameCount, type Frame, type ImportedAnimation } from './frames.ts';
import type { Picture, Reader } from './reader.ts';

/** The length of each frame of an animation whose file gives no times. */
const FRAME_MS = 100;
const MAX_STEPS = 100_000;

const pixels = whole(0, 65_536);
const size = { w: whole(1, 65_536), h: whole(1, 65_536) };
const point = v.optional(atLeast({ x: finite, y: finite }));
const frameKeys = {
  frame: atLeast({ x: pixels, y: pixels, ...size }),
  rotated: v.optional(flag, false),
  spriteSourceSize: v.optional(atLeast({ x: finite, y: finite })),
  sourceSize: v.optional(atLeast(size)),
  pivot: point,
  anchor: point,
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
  direction: v.optional(oneOf(['forward', 'reverse', 'pingpong', 'pingpong_reverse']), 'forward'),
  repeat: v.optional(v.pipe(numeric, whole(0, 65_535)), 0),
});
const sliceKey = atLeast({
  frame: pixels,
  bounds: atLeast({ x: finite, y: finite, w: pixels, h: pixels }),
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
type Timed = Frame & { ms?: number };

/** `cycle` is once through in play order. With a repeat count, `steps` is all that plays before it stops. */
export interface AtlasAnimation extends ImportedAnimation {
  cycle: ImportedAnimation['steps'];
}

export interface AtlasFile {
  frames: Timed[];
  slices: Frame[];
  animations: AtlasAnimation[];
}

/** Reads an atlas with all the pages that it names. */
export async function readAtlas(reader: Reader, first: string): Promise<AtlasFile> {
  const atlas: AtlasFile = { frames: [], slices: [], animations: [] };
  const lists = new Map<string, string[]>();
  const taken = new Set<string>();
  function unique(file: string, what: string, name: string, index: number): string {
    const own = taken.has(`${what} ${name}`) || name === '' ? `${name} ${index}`.trim() : name;
    if (own !== name && name !== '')
      reader.note(file, `more than one ${what} is named ${quote(name)}. The later ones have their number after it.`);
    taken.add(`${what} ${own}`);
    return own;
  }

  const files = new Set([first]);
  for (const file of files) {
    const document = new JsonDocument(await reader.text(file));
    const { frames, textures, animations, meta } = document.shaped(shape);
    if (!frames && textures.length === 0)
      document.fail([], 'expected "frames" or "textures", as TexturePacker and Aseprite write them.');
    const own: Timed[] = [];
    // Aseprite names no image when only the JSON is exported again.
    for (const page of frames
      ? [{ ...meta, image: meta.image ?? file.replace(/.*\/|\.\w+$/g, '') + '.png', frames }]
      : textures) {
      const keys = Array.isArray(page.frames) ? [] : frames ? document.keysOf('frames') : Object.keys(page.frames);
      const hash = page.frames as Record<string, Omit<RawFrame, 'filename'>>;
      const raws = Array.isArray(page.frames)
        ? page.frames
        : keys
            .filter((key) => Object.hasOwn(hash, key))
            .map((filename) => ({ ...hash[filename], filename }) as RawFrame);
      checkFrameCount(atlas.frames.length + own.length + raws.length, reader.pathOf(file));
      const picture = await reader.pictureFor(file, page.image);
      for (const raw of raws)
        own.push({
          ...readFrame(reader, file, raw, picture, page.scale),
          name: unique(file, 'frame', raw.filename, atlas.frames.length + own.length),
        });
    }
    meta.frameTags.forEach((each, index) => {
      if (each.from > each.to || each.to >= own.length)
        document.fail(
          ['meta', 'frameTags', index],
          `frames ${each.from} to ${each.to} are not among the ${own.length}.`,
        );
      if ((each.to - each.from + 1) * each.repeat > MAX_STEPS)
        document.fail(['meta', 'frameTags', index], `with its repeats it has more than ${MAX_STEPS} frames.`);
      atlas.animations.push({ ...animationOf(each, own), name: unique(file, 'tag', each.name, index) });
    });
    meta.slices.forEach(({ name, keys }, index) => {
      const stem = unique(file, 'slice', name, index);
      for (const key of keys.filter(({ bounds }) => bounds.w * bounds.h > 0)) {
        if ('center' in key)
          reader.note(file, `slice ${quote(name)} has a 9-patch centre, which is not supported. It is scaled whole.`);
        const frame =
          own[key.frame] ??
          document.fail(['meta', 'slices', index], `frame ${key.frame} is not among the ${own.length}.`);
        atlas.slices.push({ ...sliceOf(frame, key), name: keys.length > 1 ? `${stem}/${key.frame}` : stem });
      }
    });
    atlas.frames = atlas.frames.concat(own);
    // Each page of a pack may list the whole of an animation, or its own part of it.
    for (const [name, names] of Object.entries(animations))
      lists.set(name, lists.has(name) ? [...new Set([...lists.get(name)!, ...names])] : names);
    for (const other of meta.related_multi_packs) files.add(reader.locate(file, other, 'page') ?? file);
  }

  for (const [name, names] of lists) {
    const missing = names.find((frame) => !taken.has(`frame ${frame}`));
    if (missing !== undefined)
      throw new InputError(
        `${reader.pathOf(first)}: animation ${quote(name)}: ${unknownName(
          'frame',
          missing,
          atlas.frames.map((frame) => frame.name),
        )}`,
      );
    const steps = names.map((frame) => ({ frame, ms: FRAME_MS }));
    if (steps.length > 0) atlas.animations.push({ name, loops: true, steps, cycle: steps });
  }
  return atlas;
}

/** Puts `key/` before every name. Frames that have times, as Aseprite's do, are also one animation named `key`. */
export function nameAtlas(
  key: string,
  { frames, slices, animations }: AtlasFile,
): { frames: Frame[]; animations: ImportedAnimation[] } {
  const all = frames.flatMap(({ name, ms }) => (ms === undefined ? [] : [{ frame: `${key}/${name}`, ms }]));
  const named = animations.map(({ name, loops, steps }) => ({
    name: `${key}/${name}`,
    loops,
    steps: steps.map(({ frame, ms }) => ({ frame: `${key}/${frame}`, ms })),
  }));
  return {
    frames: [...frames.map(({ ms: _, ...frame }) => frame), ...slices].map((frame) => ({
      ...frame,
      name: `${key}/${frame.name}`,
    })),
    animations: all.length > 0 && named.length === 0 ? [{ name: key, loops: true, steps: all }] : named,
  };
}

function readFrame(
  reader: Reader,
  file: string,
  raw: RawFrame,
  { isVector: _, ...picture }: Picture,
  scale: number,
): Omit<Timed, 'name'> {
  const {
    frame,
    rotated,
    sourceSize = frame,
    spriteSourceSize: place = { x: 0, y: 0 },
    pivot = raw.anchor,
    duration,
  } = raw;
  const [across, down] = rotated ? [frame.h, frame.w] : [frame.w, frame.h];
  if (frame.x + across > picture.fileWidth || frame.y + down > picture.fileHeight)
    reader.faults.add(
      `${reader.pathOf(file)}: frame ${quote(raw.filename)} reaches outside ${picture.file}, which is ${picture.fileWidth}×${picture.fileHeight} px.`,
    );
  if ('vertices' in raw)
    reader.note(
      file,
      'polygon packing is not supported, so frames may show parts of their neighbours. Pack with MaxRects.',
    );
  if ('borders' in raw || 'scale9Borders' in raw)
    reader.note(file, `frame ${quote(raw.filename)} has 9-patch borders, which are not supported. It is scaled whole.`);
  return {
    ...picture,
    ...{ x: frame.x, y: frame.y, width: sourceSize.w / scale, height: sourceSize.h / scale, resolution: scale },
    trim: [place.x, place.y, frame.w, frame.h],
    isRotated: rotated,
    pivot: pivot && [pivot.x, pivot.y],
    ms: duration,
  };
}

/** A repeat count is of passes: a ping-pong's way there is one, and its way back another. */
function animationOf(
  { from, to, direction, repeat }: v.InferOutput<typeof tag>,
  frames: readonly Timed[],
): Omit<AtlasAnimation, 'name'> {
  const there = frames.slice(from, to + 1).map(({ name, ms = FRAME_MS }) => ({ frame: name, ms }));
  if (direction.endsWith('reverse')) there.reverse();
  const bounces = direction.startsWith('pingpong') && there.length > 1;
  const cycle = bounces ? [...there, ...there.slice(1, -1).reverse()] : there;
  const length = bounces ? (there.length - 1) * repeat + 1 : there.length * repeat;
  return {
    loops: repeat === 0,
    cycle,
    steps: repeat === 0 ? cycle : Array.from({ length }, (_, step) => cycle[step % cycle.length]),
  };
}

/** The part of a frame that a slice covers. Aseprite never turns a frame. */
function sliceOf({ ms: _, ...frame }: Timed, { bounds, pivot }: v.InferOutput<typeof sliceKey>): Frame {
  const [left, top, width, height] = frame.trim!;
  return {
    ...frame,
    width: bounds.w / frame.resolution,
    height: bounds.h / frame.resolution,
    trim: [left - bounds.x, top - bounds.y, width, height],
    pivot: pivot && [pivot.x / bounds.w, pivot.y / bounds.h],
  };
}
