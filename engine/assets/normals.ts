import { InputError, quote } from '../config/input-error.ts';
import type { Frame } from './frames.ts';
import type { Reader } from './reader.ts';

/** For each frame that is cut from a picture with a normal map, a frame that is cut alike from that map. */
export async function normalFrames(
  frames: readonly Frame[],
  reader: Reader,
  pairs: { name: string; picture: string; normals: string }[],
): Promise<Frame[]> {
  const made: Frame[] = [];
  for (const { name, picture, normals } of pairs) {
    const { file, fileWidth, fileHeight } = await reader.picture(normals);
    const own = [...frames.entries()].filter(([, frame]) => frame.file === picture);
    if (own.length === 0)
      throw new InputError(`${reader.pathOf('assets')}: ${quote(name)} has normals, and no frame is cut from it.`);
    const [[, first]] = own;
    if (fileWidth !== first.fileWidth || fileHeight !== first.fileHeight)
      throw new InputError(
        `${reader.pathOf(normals)}: it is ${fileWidth}×${fileHeight} px, and ${quote(name)} is ${first.fileWidth}×${first.fileHeight}. Make them alike.`,
      );
    for (const [normalsOf, { clearColor: _, opacity: __, ...frame }] of own)
      made.push({ ...frame, name: `${frame.name} (normals)`, file, normalsOf });
  }
  return made;
}
