import { DataArrayTexture, DataTexture, LinearFilter, LinearMipmapNearestFilter } from 'three/webgpu';
import { RGBAIntegerFormat, UnsignedIntType } from 'three/webgpu';
import type { Assets } from '../assets/definition.ts';
import type { Frame } from '../assets/frames.ts';
import type { Manifest } from '../assets/manifest.ts';
import { InputError } from '../config/input-error.ts';
import type { Size } from '../protocol/view.ts';
import { layOutAtlas, paintFrame } from './atlas-layout.ts';

/** Frames in one row of the frame table. */
export const FRAME_TABLE_WIDTH = 256;

/** The way from a frame's pivot to its centre is kept in 12 bits, as this many parts of its side. */
export const PIVOT_STEPS = 1024;

/** A game's images on the GPU. */
export interface Atlas {
  /** Premultiplied pages, as the layers of one texture, so that no page splits a draw call. */
  pages: DataArrayTexture;
  size: number;
  pixelArt: boolean;
  hasPivots: boolean;
  /** One texel for each frame: x | y << 16, width | height << 16, page | pivot, and height over width as a float. */
  frames: DataTexture;
  /** The same for a frame that is drawn as a dot, with its mean premultiplied colour in place of the first. */
  dots: DataTexture;
}

type ImageBytes = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

/** Decodes and packs the manifest's images. A game that draws only discs has no atlas. */
export async function buildAtlas(
  manifest: Manifest,
  bytes: ImageBytes,
  { pixelArt = false, font }: Assets,
): Promise<Atlas | undefined> {
  const frames = manifest.frames.slice(1);
  if (frames.length === 0) return undefined;
  const { size, pages: depth, placements } = layOutAtlas(frames);
  const images = await decodeImages(manifest, bytes);

  const pixels = new Uint8Array(size * size * depth * 4);
  const rows = Math.ceil(manifest.frames.length / FRAME_TABLE_WIDTH);
  const table = new Uint32Array(FRAME_TABLE_WIDTH * rows * 4);
  const means = new Map([[0, 0xffffffff]]);
  const aspects = new Float32Array(table.buffer);
  manifest.frames.forEach((frame, index) => {
    aspects[index * 4 + 3] = frame.height / frame.width;
    const place = placements.get(frame);
    if (!place) return;
    const { data } =
      frame.glyph === undefined
        ? rasterize(images.get(frame.file)!, frame, place)
        : drawGlyph(frame.glyph, place, font?.family);
    paintFrame(pixels, size, place, data);
    means.set(index, meanColor(data));
    const [pivotX, pivotY] = (frame.pivot ?? [0.5, 0.5]).map(
      (share) => Math.min(Math.max(Math.round((0.5 - share) * PIVOT_STEPS), -2048), 2047) & 0xfff,
    );
    table.set(
      [place.x | (place.y << 16), place.width | (place.height << 16), place.page | (pivotX << 8) | (pivotY << 20)],
      index * 4,
    );
  });

  const pages = new DataArrayTexture(pixels, size, size, depth);
  pages.generateMipmaps = true;
  pages.minFilter = LinearMipmapNearestFilter; // sharper than a blend of two levels, for half the reads
  pages.magFilter = LinearFilter;
  const [frameTable, dots] = [table, table.map((word, at) => means.get(at / 4) ?? word)].map(
    (words) => new DataTexture(words, FRAME_TABLE_WIDTH, rows, RGBAIntegerFormat, UnsignedIntType),
  );
  pages.needsUpdate = frameTable.needsUpdate = dots.needsUpdate = true;
  return { pages, size, pixelArt, hasPivots: frames.some(({ pivot }) => pivot), frames: frameTable, dots };
}

/** Red is its lowest byte. */
function meanColor(pixels: Uint8ClampedArray): number {
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < pixels.length; at++) sums[at & 3] += ((at & 3) === 3 ? 255 : pixels[at]) * pixels[at | 3];
  return sums.reduce((word, sum, channel) => word | (Math.round(sum / 255 / (pixels.length / 4)) << (channel * 8)), 0);
}

export async function decodeImages({ frames }: Manifest, bytes: ImageBytes): Promise<Map<string, HTMLImageElement>> {
  const files = [...new Set(frames.map(({ file }) => file))].filter((file) => file !== '');
  return new Map(await Promise.all(files.map(async (file) => [file, await decodeImage(file, bytes)] as const)));
}

/** White with a dark outline, so that it takes any tint and shows on any ground. */
function drawGlyph(
  glyph: string,
  { width, height }: Size,
  family = 'ui-monospace, Menlo, Consolas, monospace',
): ImageData {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  Object.assign(context, { font: `bold ${height * 0.8}px ${family}`, textAlign: 'center', lineJoin: 'round' });
  Object.assign(context, { lineWidth: height / 7, strokeStyle: '#000', fillStyle: '#fff' });
  for (const paint of ['strokeText', 'fillText'] as const)
    context[paint](glyph, width / 2, height * 0.75, width * 0.75);
  return context.getImageData(0, 0, width, height);
}

async function decodeImage(file: string, bytes: ImageBytes): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes.get(file)!], { type: /\.svg$/i.test(file) ? 'image/svg+xml' : '' }));
  try {
    await image.decode();
    return image;
  } catch {
    throw new InputError(`${file}: the browser can't decode this image.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** The whole image is drawn at scale and cropped by the canvas, so that an SVG is rendered sharp at that scale. */
export function rasterize(image: HTMLImageElement, frame: Frame, { width, height }: Size): ImageData {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  const [left, top, across, down] = frame.trim ?? [0, 0, frame.width, frame.height];
  const filePixels = frame.trim ? frame.resolution : 1;
  context.scale(width / frame.width / filePixels, height / frame.height / filePixels);
  context.translate(left, top);
  context.rect(0, 0, across, down);
  context.clip();
  if (frame.isRotated) context.transform(0, -1, 1, 0, 0, down);
  context.drawImage(image, -frame.x, -frame.y, frame.fileWidth, frame.fileHeight);
  const pixels = context.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; frame.clearColor !== undefined && at < data.length; at += 4)
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === frame.clearColor) data[at + 3] = 0;
  return pixels;
}
