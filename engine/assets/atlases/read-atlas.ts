import { isAseprite } from '../file-formats.ts';
import type { Reader } from '../reader.ts';
import { isXml } from '../xml-file.ts';
import { addAseprite } from './aseprite-atlas.ts';
import { Atlas } from './atlas.ts';
import { addGdxAtlas, isGdxAtlas } from './gdx-atlas.ts';
import { addJsonAtlas } from './json-atlas.ts';
import { addXmlAtlas } from './xml-atlas.ts';

/** Reads an atlas of any format, whatever its file is called, with all the pages that it names. */
export async function readAtlas(reader: Reader, file: string): Promise<Atlas> {
  const [atlas, bytes] = [new Atlas(reader, file), await reader.load(file)];
  if (isAseprite(bytes)) return addAseprite(atlas, bytes);
  const source = await reader.artText(file, 'an atlas');
  await (isXml(source) ? addXmlAtlas : isGdxAtlas(source) ? addGdxAtlas : addJsonAtlas)(atlas, source);
  return atlas;
}
