import { DEFAULT_SCENE, TUNING_FILE } from '../../engine/formats/source-file.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import type { Disk } from './surroundings.ts';

/** A disk on which a game's default scene, at `path`, seems to have a file though it has none. Saving it then makes one. */
export function withUnfiledScene(disk: Disk, run: RunPort, path: string): Disk {
  let hasFile = false;
  const unfiled = () => (run.files.unfiled && !hasFile ? run.files.scenes.get(DEFAULT_SCENE)?.text : undefined);
  return {
    isReal: disk.isReal,
    async read(wanted) {
      const text = await disk.read(wanted);
      if (wanted !== path) return text;
      hasFile ||= text !== null;
      return text ?? unfiled() ?? null;
    },
    async write(file, base) {
      const text = unfiled();
      if (text === undefined || file.path.endsWith(TUNING_FILE) || !disk.isReal) return disk.write(file, base);
      // Once a game has any scene, the one that it starts with is no longer implied.
      const isOwn = file.path === path;
      if (isOwn || run.files.unfiled === 'empty') {
        await disk.write(isOwn ? file : { path, text }, null);
        hasFile = true;
      }
      if (!isOwn) await disk.write(file, base);
    },
    delete: async (wanted, base) =>
      wanted === path && unfiled() !== undefined ? undefined : disk.delete(wanted, base),
  };
}
