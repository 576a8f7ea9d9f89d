import { cpSync } from 'node:fs';

/** Writes the starter as 0.2.0 made it: with a page, a worker and a list of files of its own. */
export function copyStarterWithOwnPage(folder) {
  for (const from of ['games/starter', 'tests/fixtures/own-page']) cpSync(from, folder, { recursive: true });
}
