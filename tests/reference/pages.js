// The reference's pages. An export goes to the first page of its entry whose pattern fits its file.
const page = (entry, name, title, guide, fits = /^/) => ({ entry: `emberfield/${entry}`, name, title, guide, fits });

const PAGES = [
  page('sim', 'features', 'Features', 'own-state', /features\/|feature|formats\/(cells|events|field-values)/),
  page('sim', 'entities', 'Kinds and entities', 'concepts', /entities\/|number-types/),
  page('sim', 'collision', 'Collision and solids', 'levels', /collision\/|solids\/|formats\/(body|outlines)/),
  page('sim', 'steering', 'Steering and ways', 'crowds', /steering\//),
  page('sim', 'tiles', 'Tile maps', 'tile-maps', /tiles\/|formats\/til/),
  page(
    'sim',
    'looks',
    'Assets, looks and effects',
    'rendering',
    /(assets|drawing|looks|effects|fog)\/|formats\/(look|marks)/,
  ),
  page('sim', 'tweens', 'Tweens, timers and the camera', 'tweens', /(tweens|timers|camera)\//),
  page('sim', 'ranges', 'Loops on all threads', 'threads', /ranges\//),
  page('sim', 'maths', 'Maths and random numbers', 'mistakes', /basics\/(?!profile)|own-random/),
  page('sim', 'game', 'Games, states, input and config', 'concepts'),
  page('physics', 'physics', 'Rigid bodies and joints', 'physics'),
  page('grids', 'grids', 'Grids and noise', 'grids'),
  page('worker', 'worker', 'A worker of your own', 'shipping'),
  page('player', 'views', 'Cameras, views and gestures', 'views', /views\/|marks/),
  page('player', 'rooms', 'Seats and rooms', 'players', /party\/|room|seat/),
  page('player', 'player', 'The player, menus and the HUD', 'player'),
  page('editor', 'editor', 'Tools and panels', 'editor'),
  page('testing', 'testing', 'Games in tests', 'concepts'),
  page('vite', 'vite', 'The Vite plugin', 'shipping'),
  page('eslint', 'eslint', 'The lint rules', 'mistakes'),
];

const linkTo = (name, file = '') => `[${name}](${file}#${name.toLowerCase()})`;

/** By path, the text of each page and of their index. */
export function writeApi(api) {
  const pages = PAGES.map((own) => ({
    ...own,
    exports: api
      .find(({ entry }) => entry === own.entry)
      .exports.filter(({ file }) => own === PAGES.find(({ entry, fits }) => entry === own.entry && fits.test(file))),
  }));
  const textOf = ({ entry, title, guide, exports }) => [
    `# ${title}`,
    `Import these from \`${entry}\`. [The guide](../${guide}.md) shows them in use, and [the index](../api.md) has every export.`,
    exports.map(({ name }) => linkTo(name)).join(' · '),
    ...exports.map(({ text }) => text),
  ];
  const index = [
    '# API reference',
    'This is the index of every export, by its entry and its subject. Start with [`defineGame`](api/game.md#definegame), [`Tick`](api/game.md#tick), [`Pool`](api/entities.md#pool) and [`Entity`](api/entities.md#entity).',
    'Signatures leave out their type parameters, which TypeScript works out from your game. So where one says `string`, your editor offers the names of your own fields, sprites or sounds. Options that have no exported type are listed under the call that takes them. `npm run api` writes these pages from the source.',
    ...api.flatMap(({ entry }) => [
      `## ${entry}`,
      pages
        .filter((own) => own.entry === entry)
        .reverse()
        .map(
          ({ name, title, exports }) =>
            `- **[${title}](api/${name}.md):** ${exports.map((own) => `\`${own.name}\``).join(', ')}`,
        )
        .join('\n'),
    ]),
  ];
  const files = [['docs/api.md', index], ...pages.map((own) => [`docs/api/${own.name}.md`, textOf(own)])];
  return Object.fromEntries(files.map(([path, parts]) => [path, `${parts.join('\n\n')}\n`]));
}
