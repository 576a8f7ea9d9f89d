// An Aseprite file as the sheet that it would export.
import { encode } from 'fast-png';
import { InputError, withPlace } from '../../config/input-error.ts';
import { checkFrameCount, MAX_IMAGE_SIDE } from '../frames.ts';
import { Painter } from './painter.ts';
import { readSprite } from './sprite-file.ts';

const MAX_PIXELS = 1 << 26;

/** Paints an Aseprite file's first frames, up to `most`, row by row into a PNG. */
export function sheetOf(path: string, bytes: Uint8Array, most = Infinity) {
  return withPlace(
    () => path,
    () => {
      const sprite = readSprite(bytes);
      const frames = sprite.frames.slice(0, most);
      checkFrameCount(frames.length, 'its frames');
      const columns = Math.min(frames.length, Math.ceil(Math.sqrt((frames.length * sprite.height) / sprite.width)));
      const [width, height] = [columns * sprite.width, Math.ceil(frames.length / columns) * sprite.height];
      if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_IMAGE_SIDE)
        throw new InputError(
          `its frames take ${width}×${height} px, and the most is ${MAX_PIXELS} pixels and ${MAX_IMAGE_SIDE} a side.`,
        );
      const [painter, data, rowBytes] = [
        new Painter(sprite, frames),
        new Uint8Array(width * height * 4),
        sprite.width * 4,
      ];
      const corners = frames.map((frame, index) => {
        const [x, y, pixels] = [
          (index % columns) * sprite.width,
          Math.floor(index / columns) * sprite.height,
          painter.paint(frame),
        ];
        for (let row = 0; row < sprite.height; row++)
          data.set(pixels.subarray(row * rowBytes, (row + 1) * rowBytes), ((y + row) * width + x) * 4);
        return { x, y };
      });
      return { sprite, corners, width, height, png: encode({ width, height, data }) as Uint8Array<ArrayBuffer> };
    },
  );
}
