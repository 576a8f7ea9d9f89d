// The XML atlases of Starling and Sparrow, which Kenney's packs have too.
import * as v from 'valibot';
import { quote } from '../../config/input-error.ts';
import { atLeast, numeric, text, whole } from '../../formats/shapes.ts';
import type { SourceFile } from '../../formats/source-file.ts';
import { childrenOf, readXmlFile } from '../xml-file.ts';
import { pngBeside, type Atlas } from './atlas.ts';

const pixels = v.pipe(numeric, whole(0, 65_536));
const number = v.optional(numeric);
const frameShape = atLeast({
  ...{ name: v.optional(text, ''), x: pixels, y: pixels, width: pixels, height: pixels, rotated: v.optional(text) },
  ...{ frameX: number, frameY: number, frameWidth: number, frameHeight: number, pivotX: number, pivotY: number },
});

export async function addXmlAtlas(atlas: Atlas, source: SourceFile): Promise<void> {
  const { reader, file } = atlas;
  const root = readXmlFile(source, (element) => element);
  if (root.name !== 'TextureAtlas') throw atlas.fault(`expected a TextureAtlas, not ${quote(root.name)}.`);
  const { imagePath = pngBeside(file), scale: given = '1' } = root.attributes;
  const scale = Number(given);
  if (!(scale >= 0.001 && scale < Infinity))
    throw atlas.fault(`the scale must be at least 0.001, not ${quote(given)}.`);
  // Kenney's packs name an image that was renamed with the atlas.
  const isRenamed = !reader.find(file, imagePath) && reader.find(file, pngBeside(file));
  const picture = await reader.pictureFor(file, isRenamed ? pngBeside(file) : imagePath);
  const pivots = new Map<string, number[]>();
  for (const { attributes } of childrenOf(root, 'SubTexture')) {
    const parsed = v.safeParse(frameShape, { ...attributes }, { abortEarly: true });
    if (!parsed.success)
      throw atlas.fault(
        `frame ${quote(attributes.name)}: ${v.getDotPath(parsed.issues[0])}: ${parsed.issues[0].message}`,
      );
    const { name, x, y, frameX = 0, frameY = 0, frameWidth, frameHeight, pivotX, pivotY, ...stored } = parsed.output;
    const turns = Number(stored.rotated === 'true');
    const size: [number, number] = turns ? [stored.height, stored.width] : [stored.width, stored.height];
    const [width, height] = [frameWidth || size[0] || 1, frameHeight || size[1] || 1];
    // Only the first frame of a numbered run need have its pivot.
    const run = name.replace(/\d+(\.\w+)?$/, '');
    if (pivotX !== undefined || pivotY !== undefined) pivots.set(run, [pivotX ?? 0, pivotY ?? 0]);
    const pivot = pivots.get(run);
    atlas.addFrame(name, picture, {
      ...{ x, y, size, turns, scale, within: [0 - frameX, 0 - frameY, width, height] },
      pivot: pivot && [pivot[0] / width, pivot[1] / height],
    });
  }
}
