import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { normalizePath, type Connect, type ViteDevServer } from 'vite';
import { gamesWith } from './file-changes.ts';

/** Tiled's tilesets end in `.tsx`, which Vite would compile as TypeScript. One that a game lists among its files is served as it is. */
export function serveTilesets(
  { config, environments }: ViteDevServer,
  games: ReadonlySet<string>,
): Connect.NextHandleFunction {
  return ({ url = '', headers }, response, next) => {
    if (!/^[^?]*\.tsx(\?t=\d+)?$/.test(url)) return next();
    const file = normalizePath(join(config.root, decodeURIComponent(url.split('?')[0].slice(config.base.length))));
    // A component of the page has the same ending, and is asked for as a script.
    const isOfGame = headers['sec-fetch-dest'] !== 'script' && gamesWith(games, file).length > 0;
    if (!isOfGame && !environments.client.moduleGraph.getModuleById(`${file}?url`)) return next();
    readFile(file).then(
      (bytes) => response.writeHead(200, { 'content-type': 'application/xml', 'cache-control': 'no-store' }).end(bytes),
      next,
    );
  };
}
