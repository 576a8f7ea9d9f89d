// From a game's image files to the pixels of its frames.
import type { Frame } from '../assets/frames.ts';
import type { Manifest } from '../assets/manifest.ts';
import { InputError } from '../config/input-error.ts';
import type { Size } from '../protocol/view.ts';

export type FileBytes = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

/** By a frame's `file`. A map's texts are painted here, in `family` if the visitor lacks their own. */
export async function decodeImages(
  { frames }: Manifest,
  bytes: FileBytes,
  family = 'sans-serif',
): Promise<Map<string, CanvasImageSource>> {
  const byFile = [...new Map(frames.slice(1).map((frame) => [frame.file, frame]))];
  const keyed = new Set(frames.flatMap(({ file, clearColor }) => (clearColor === undefined ? [] : file)));
  const imageOf = async (frame: Frame) =>
    frame.words
      ? (await import('./map-text.ts')).paintWords(frame, family)
      : decodeImage(frame.file, bytes, keyed.has(frame.file));
  return new Map(await Promise.all(byFile.map(async ([file, frame]) => [file, await imageOf(frame)] as const)));
}

/** What undoes each number of quarter turns, for pixels of this size. */
const unturning = (across: number, down: number): [number, number, number, number, number, number][] => [
  [1, 0, 0, 1, 0, 0],
  [0, -1, 1, 0, 0, down],
  [-1, 0, 0, -1, across, down],
  [0, 1, -1, 0, across, 0],
];

/** With `isKeyed`, one of its colours is to be clear. That is a colour as the file has it, before any gamma or profile. */
async function decodeImage(file: string, bytes: FileBytes, isKeyed: boolean): Promise<CanvasImageSource> {
  const image = new Image();
  const blob = new Blob([bytes.get(file)!], { type: /\.svg$/i.test(file) ? 'image/svg+xml' : '' });
  try {
    if (isKeyed && !blob.type) return await createImageBitmap(blob, { colorSpaceConversion: 'none' });
    image.src = URL.createObjectURL(blob);
    await image.decode();
    return image;
  } catch {
    throw new InputError(`${file}: the browser can't decode this image.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** The whole image is drawn at scale and cropped by the canvas, so that an SVG is rendered sharp at that scale. */
export function rasterize(image: CanvasImageSource, frame: Frame, { width, height }: Size): ImageData {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  const [left, top, across, down] = frame.trim ?? [0, 0, frame.width, frame.height];
  const filePixels = frame.trim ? frame.resolution : 1;
  context.scale(width / frame.width / filePixels, height / frame.height / filePixels);
  context.translate(left, top);
  context.rect(0, 0, across, down);
  context.clip();
  context.transform(...unturning(across, down)[frame.turns ?? 0]);
  context.globalAlpha = frame.opacity ?? 1;
  context.drawImage(image, -frame.x, -frame.y, frame.fileWidth, frame.fileHeight);
  const pixels = context.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; frame.clearColor !== undefined && at < data.length; at += 4)
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === frame.clearColor) data[at + 3] = 0;
  for (let at = 0; frame.isPremultiplied && at < data.length; at++)
    data[at] *= 255 / ((at & 3) === 3 ? 255 : data[at | 3]);
  return pixels;
}
