import { imageMeta } from 'image-meta';
import { InputError } from '../config/input-error.ts';
import { buildAnimation, type Animation } from './animation.ts';
import type { Assets, ImageDefinition } from './definition.ts';

/** A rectangle of an image file, in the file's own pixels. */
export interface Frame {
  name: string;
  file: string;
  x: number;
  y: number;
  width: number;
  height: number;
  fileWidth: number;
  fileHeight: number;
  /** Atlas pixels for each of the file's. */
  resolution: number;
  /** The character that it shows, if it is one of the font's. It then has no file. */
  glyph?: string;
}

/** What the simulation knows of the art. A frame's number is its place in `frames`; frame 0 is the built-in disc. */
export interface Manifest {
  frames: Frame[];
  animations: Animation[];
}

/** The sprite record holds a frame's number in 14 bits. */
const MAX_FRAMES = 16_384;

const DISC: Frame = {
  name: 'disc',
  file: '',
  x: 0,
  y: 0,
  width: 16,
  height: 16,
  fileWidth: 16,
  fileHeight: 16,
  resolution: 1,
};

/** A glyph's frame, in pixels. Its outline reaches past its own width, which is half its height. */
export const GLYPH = { width: 32, height: 48, advance: 24 };

function glyphFrames({ texts, font }: Assets): Frame[] {
  const ascii = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
  const { width, height } = GLYPH;
  const glyphs = texts ? [...new Set([...ascii, ...(font?.characters ?? '')])] : [];
  return glyphs.map((glyph) => ({ ...DISC, name: `glyph ${glyph}`, glyph, width, height }));
}

function imagesOf(assets: Assets): [string, ImageDefinition][] {
  return Object.entries(assets.images ?? {}).map(([name, image]) => [
    name,
    typeof image === 'string' ? { file: image } : image,
  ]);
}

/** The files that `buildManifest` needs. */
export function imageFiles(assets: Assets): string[] {
  return [...new Set(imagesOf(assets).map(([, image]) => image.file))];
}

export function buildManifest(assets: Assets, bytesOf: (file: string) => Uint8Array): Manifest {
  const frames = [
    DISC,
    ...imagesOf(assets).flatMap(([name, image]) => cutFrames(name, image, bytesOf(image.file), assets.pixelArt)),
    ...glyphFrames(assets),
  ];
  if (frames.length > MAX_FRAMES)
    throw new InputError(`a game has at most ${MAX_FRAMES} frames, not ${frames.length}.`);
  const names = frames.map(({ name }) => name);
  const animations = Object.entries(assets.animations ?? {}).map(([name, animation]) =>
    buildAnimation(name, animation, names),
  );
  return { frames, animations };
}

function cutFrames(name: string, image: ImageDefinition, bytes: Uint8Array, pixelArt = false): Frame[] {
  const { file, columns = 1, rows = 1 } = image;
  const { type, width: fileWidth, height: fileHeight } = measure(file, bytes);
  const resolution = type === 'svg' ? (image.resolution ?? (pixelArt ? 1 : 2)) : 1;
  const [width, height] = [fileWidth / columns, fileHeight / rows];
  if (!Number.isInteger(width) || !Number.isInteger(height)) {
    throw new InputError(
      `${file}: ${fileWidth}×${fileHeight} px does not divide into ${columns} columns and ${rows} rows.`,
    );
  }
  return Array.from({ length: columns * rows }, (_, cell) => ({
    name: columns * rows === 1 ? name : `${name}/${cell}`,
    file,
    x: (cell % columns) * width,
    y: Math.floor(cell / columns) * height,
    width,
    height,
    fileWidth,
    fileHeight,
    resolution,
  }));
}

function measure(file: string, bytes: Uint8Array): { type?: string; width: number; height: number } {
  try {
    const { type, width, height } = imageMeta(bytes);
    if (width && height) return { type, width, height };
  } catch {
    // The library's message does not name the file; the one below does.
  }
  throw new InputError(`${file}: expected a PNG, or an SVG with a width and height or a viewBox.`);
}
