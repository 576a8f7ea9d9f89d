import { readGameFiles } from '../../../engine/assets/game-files.ts';

/** Reads a folder that is only in memory. A file is bytes, text, or a value to write as JSON. */
export async function loadArt(assets, files) {
  const bytesOf = (file) =>
    new Uint8Array(Buffer.isBuffer(file) ? file : Buffer.from(typeof file === 'string' ? file : JSON.stringify(file)));
  const folder = { prefix: '', files: Object.keys(files), read: async (name) => bytesOf(files[name]) };
  return readGameFiles(folder, { assets });
}

export const readArt = async (assets, files) => (await loadArt(assets, files)).files;
