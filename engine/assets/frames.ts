import { InputError } from '../config/input-error.ts';
import { SpriteField } from '../layouts/record-layout.ts';
import { maskOf } from '../layouts/records.ts';

export type Borders = readonly [left: number, top: number, right: number, bottom: number];

/** A text in a box, as Tiled describes one. */
export interface Words {
  text: string;
  fontfamily: string;
  pixelsize: number;
  wrap: boolean;
  /** As CSS writes it. */
  color: string;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  strikeout: boolean;
  kerning: boolean;
  halign: 'left' | 'center' | 'right' | 'justify';
  valign: 'top' | 'center' | 'bottom';
}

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
  /** For a 9-patch: the world pixels at its left, top, right and bottom that keep their size when it is stretched. */
  borders?: Borders;
  /** A map's text, which the page paints. Its `file` is then only a name. */
  words?: Words;
  file: string;
  fileWidth: number;
  fileHeight: number;
  /** The top left corner of its pixels in the file. */
  x: number;
  y: number;
  /** For a packed frame, in the file's pixels, which are `resolution` to a world pixel: where they go in it, and their size unturned. */
  trim?: [left: number, top: number, width: number, height: number];
  /** The quarter turns clockwise with which they are stored. */
  turns?: number;
  /** Their colours are stored multiplied by their alpha. */
  isPremultiplied?: boolean;
  opacity?: number;
  /** A colour of the file that stands for nothing. */
  clearColor?: number;
  /** The number of the frame whose normal map it is. */
  normalsOf?: number;
}

/** An animation as an importer gives it. */
export interface ImportedAnimation {
  name: string;
  loops: boolean;
  steps: { frame: string; ms: number }[];
}

export const MAX_IMAGE_SIDE = 16_384;
/** The sprite record holds a frame's number. */
const MAX_FRAMES = maskOf(SpriteField.frame) + 1;

export function checkFrameCount(count: number, place: string): void {
  if (count > MAX_FRAMES)
    throw new InputError(`${place}: that makes ${count} frames, and a game has at most ${MAX_FRAMES}.`);
}

/** Gives nothing for borders that leave the whole frame to stretch. */
export function checkBorders(
  borders: Borders | undefined,
  width: number,
  height: number,
  place: string,
): Borders | undefined {
  if (!borders || borders.every((side) => side === 0)) return undefined;
  const [left, top, right, bottom] = borders;
  if (borders.every((side) => side >= 0) && left + right <= width && top + bottom <= height) return borders;
  throw new InputError(`${place}: the 9-patch borders ${borders.join(', ')} do not fit in ${width}×${height} px.`);
}
