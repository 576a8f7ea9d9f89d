import type { Assets } from '../assets/definition.ts';
import { InputError } from '../config/input-error.ts';
import type { FileBytes } from './images.ts';

/** The font of the texts in the world. */
export interface Font {
  /** As CSS lists families. There is none if the game names none. */
  family?: string;
  weight: string;
  dispose(): void;
}

let loaded = 0;

/** A file's font is shown as it is, and any other in bold. Each load has a family of its own, since a page may hold several games. */
export async function loadFont({ file, family }: Assets['font'] = {}, bytes: FileBytes): Promise<Font> {
  if (file === undefined) return { family, weight: 'bold', dispose() {} };
  const face = await new FontFace(`emberfield-${++loaded}`, bytes.get(file)!).load().catch(() => {
    throw new InputError(`${file}: the browser can't read this font.`);
  });
  document.fonts.add(face);
  return {
    family: `${face.family}, ${family ?? 'sans-serif'}`,
    weight: 'normal',
    dispose: () => document.fonts.delete(face),
  };
}
