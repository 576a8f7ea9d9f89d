// A game's code may count on its project's Vite config and `.env` files, so whatever bundles it for Node reads those too.
import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { loadConfigFromFile, mergeConfig, type InlineConfig, type Plugin, type PluginOption } from 'vite';

/** How Vite is run on a project: the options that its `build` or `createServer` would be given. */
export type Project = InlineConfig & { root: string; mode: string; configFile: string | false };

const CONFIG_FILE = /^vite\.config\.[cm]?[jt]s$/;

/** The parts of a plugin that decide what a module means. The others write files, upload them or serve them. */
const READING =
  'name enforce apply applyToEnvironment config configEnvironment configResolved buildStart resolveId load transform'.split(
    ' ',
  );

/** The project of a game's folder: the nearest folder with a Vite config, or else the package's own. */
export function projectOf(folder: string, mode = 'development'): Project {
  for (let root = resolve(folder); ; root = dirname(root)) {
    const names = readdirSync(root);
    const config = names.find((name) => CONFIG_FILE.test(name));
    if (config) return { root, mode, configFile: join(root, config) };
    if (names.includes('package.json')) return { root, mode, configFile: false };
    if (root === dirname(root)) return { root: resolve(folder), mode, configFile: false };
  }
}

export async function pluginsOf(option: PluginOption): Promise<Plugin[]> {
  const given = await option;
  return Array.isArray(given) ? (await Promise.all(given.map(pluginsOf))).flat() : given ? [given as Plugin] : [];
}

/** What of a project's config decides what its code means: aliases, `define`, `.env` files and plugins. */
export async function readingConfigOf(
  { root, configFile, ...inline }: Project,
  isBuild = inline.mode === 'production',
): Promise<InlineConfig> {
  const command = isBuild ? 'build' : 'serve';
  const file = configFile
    ? await loadConfigFromFile({ command, mode: inline.mode }, configFile, root, 'silent')
    : undefined;
  const {
    build: _build,
    builder: _builder,
    environments: _environments,
    ...own
  }: InlineConfig = mergeConfig(file?.config ?? {}, inline);
  const plugins = (await pluginsOf(own.plugins)).filter(({ name }) => !name.startsWith('emberfield'));
  return {
    ...own,
    root: own.root && configFile ? resolve(dirname(configFile), own.root) : root,
    configFile: false,
    define: {
      'import.meta.env.DEV': !isBuild,
      'import.meta.env.PROD': isBuild,
      ...own.define,
    },
    plugins: plugins.map(
      (plugin) => Object.fromEntries(Object.entries(plugin).filter(([hook]) => READING.includes(hook))) as Plugin,
    ),
  };
}
