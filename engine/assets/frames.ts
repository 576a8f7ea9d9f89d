import { InputError } from '../config/input-error.ts';
import { SpriteField } from '../layouts/record-layout.ts';
import { maskOf } from '../layouts/records.ts';

/** One picture of a game, and where its pixels are in an image file. */
export interface Frame {
  name: string;
  /** The frame's size in world pixels, with any trimmed margin. */
  width: number;
  height: number;
  /** Atlas pixels for each world pixel. */
  resolution: number;
  /** The point that stands on an entity's position, as shares of its width and height. Default: its centre. */
  pivot?: [number, number];
  /** The character that it shows, if it is one of the font's. It then has no file. */
  glyph?: string;
  file: string;
  fileWidth: number;
  fileHeight: number;
  /** The top left corner of its pixels in the file. */
  x: number;
  y: number;
  /** For a packed frame, in the file's pixels, which are `resolution` to a world pixel: where they go in it, and their size unturned. */
  trim?: [left: number, top: number, width: number, height: number];
  /** They are stored turned a quarter clockwise. */
  isRotated?: boolean;
  /** A colour of the file that stands for nothing. */
  clearColor?: number;
}

/** An animation as an importer gives it. */
export interface ImportedAnimation {
  name: string;
  loops: boolean;
  steps: { frame: string; ms: number }[];
}

/** The sprite record holds a frame's number. */
const MAX_FRAMES = maskOf(SpriteField.frame) + 1;

export function checkFrameCount(count: number, place: string): void {
  if (count > MAX_FRAMES)
    throw new InputError(`${place}: that makes ${count} frames, and a game has at most ${MAX_FRAMES}.`);
}
