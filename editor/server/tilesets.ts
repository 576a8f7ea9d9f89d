import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { normalizePath, type Connect, type ViteDevServer } from 'vite';

/** Tiled's tilesets end in `.tsx`, which Vite would compile as TypeScript. One that a game lists among its files is served as it is. */
export function serveTilesets({ config, environments }: ViteDevServer): Connect.NextHandleFunction {
  return ({ url = '' }, response, next) => {
    if (!/^[^?]*\.tsx(\?t=\d+)?$/.test(url)) return next();
    const file = normalizePath(join(config.root, decodeURIComponent(url.split('?')[0].slice(config.base.length))));
    if (!environments.client.moduleGraph.getModuleById(`${file}?url`)) return next();
    readFile(file).then(
      (bytes) => response.writeHead(200, { 'content-type': 'application/xml', 'cache-control': 'no-store' }).end(bytes),
      next,
    );
  };
}
