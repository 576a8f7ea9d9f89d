import { hashOf } from '../formats/hash.ts';
import type { Run } from '../history/run.ts';
import type { Build } from '../wire/messages.ts';

/**
 * What must be the same for two peers to play together. The tuning is not: a room sends its own. `file` is the name of the
 * worker's file, which in a build has a hash of all its code.
 */
export function buildOf({ game, files, arithmetic }: Run, file: string): Build {
  // A function stands for its text. Browsers space that of a built-in one differently.
  const rules = JSON.stringify({ ...game, createGuard: undefined, assets: undefined }, (_, value: unknown) =>
    typeof value === 'function' ? String(value).replace(/\[native code\]|\s+/g, '') : value,
  );
  return {
    game: game.name.slice(0, 100),
    engine: String(arithmetic),
    code: hashOf([file, rules]),
    scenes: hashOf(Object.fromEntries([...files.scenes].map(([name, { text }]) => [name, text]))),
    art: hashOf(files.manifest),
  };
}
