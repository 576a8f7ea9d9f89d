// The page that `emberfield dev` and `build` give a game that has none of its own.
import { basename, dirname, join } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { moduleIn, ownsFolder } from '../../engine/testing/find-game.ts';
import { SAVE_META } from '../documents/save-request.ts';

const SCRIPT = '/@emberfield/page.js';

const STYLE = `
      body { margin: 0; background: #000; color-scheme: dark; }
      main { position: fixed; inset: 0; }
      #game { position: relative; height: 100%; }`;

const BUTTON_STYLE = `
      #editor { position: fixed; z-index: 20; right: 8px; bottom: 8px; padding: 5px 10px; border: 0; border-radius: 4px; }
      #editor { background: #14161bd0; color: #e3e5ea; font: 13px system-ui, sans-serif; cursor: pointer; }
      #editor[aria-pressed='true'] { display: none; }`;

const pageOf = (name: string, hasEditor: boolean) => `<!doctype html>
<html>
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${name.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</title>
    <link rel="icon" href="data:," />
    <style>${STYLE}${hasEditor ? BUTTON_STYLE : ''}
    </style>
    <script type="module" src="${SCRIPT}"></script>
  </head>
  <body>
    <main><div id="game"></div></main>${hasEditor ? '\n    <button id="editor" type="button">Editor <kbd>`</kbd></button>' : ''}
  </body>
</html>
`;

function scriptOf(game: string, hasEditor: boolean): string {
  const quoted = (path: string) => JSON.stringify(normalizePath(path));
  const extensions = ownsFolder(game) && moduleIn(dirname(game), 'editor');
  const start = ["import { fillPage } from 'emberfield/player';", `import view from ${quoted(`${game}?view`)};`];
  if (!hasEditor) return [...start, 'fillPage(view);'].join('\n');
  return [
    ...start,
    "import { attachEditor } from 'emberfield/editor';",
    extensions ? `import extensions from ${quoted(extensions)};` : 'const extensions = {};',
    "const button = document.querySelector('#editor');",
    'fillPage(view, (player, row) => attachEditor(player, { ...extensions, row, button }).followUrl());',
  ].join('\n');
}

export function gamePage(game: string, hasEditor: boolean): Plugin {
  const name = ownsFolder(game) && /^game\./.test(basename(game)) ? basename(dirname(game)) : basename(game);
  let page = '';
  return {
    name: 'emberfield:page',
    enforce: 'pre',
    configResolved: ({ root }) => void (page = normalizePath(join(root, 'index.html'))),
    config: () => ({
      build: { rolldownOptions: { input: 'index.html' } },
      optimizeDeps: { entries: [normalizePath(game)] },
    }),
    resolveId: (id, _, { isEntry }) => (id === SCRIPT ? id : isEntry && id.endsWith('index.html') ? page : undefined),
    load: (id) => (id === SCRIPT ? scriptOf(game, hasEditor) : id === page ? pageOf(name, hasEditor) : undefined),
    configureServer(server) {
      server.middlewares.use(({ url = '' }, response, next) => {
        if (!/^\/(index\.html)?(\?|$)/.test(url)) return next();
        server.transformIndexHtml('/index.html', pageOf(name, hasEditor)).then((html) => {
          // With no way to save, the editor hands files to the person.
          const own = ownsFolder(game) ? html : html.replace(`<meta name="${SAVE_META}">`, '');
          response
            .writeHead(200, { ...server.config.server.headers, 'content-type': 'text/html; charset=utf-8' })
            .end(own);
        }, next);
      });
    },
  };
}
