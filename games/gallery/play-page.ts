import { attachEditor } from 'emberfield/editor';
import { element, InputError, mount, optionsFromUrl, showFailure, unknownName, type Player } from 'emberfield/player';
import { catalog } from './catalog.ts';

declare global {
  interface Window {
    /** The running game, for the console and for scripts. */
    emberfield?: Player;
  }
}

export async function showGame(page: HTMLElement, game: string, query: URLSearchParams): Promise<void> {
  const entry = catalog.get(game);
  const links = element('nav', { 'aria-label': 'Scenes' });
  let listed = '';
  /** The card's scenes come first, and then any others that the game has by now. */
  function listScenes(all: readonly string[] = [], current?: string): void {
    if (listed === String([current, ...all])) return;
    listed = String([current, ...all]);
    const linkTo = (scene: string) => {
      const href = `?${new URLSearchParams({ game, scene })}${query.has('editor') ? '&editor' : ''}`;
      return element('a', { href, ...(scene === current && { 'aria-current': 'page' }) }, scene);
    };
    const featured = Object.keys(entry?.card.scenes ?? {}).filter((scene) => all.includes(scene));
    links.replaceChildren(...[...new Set([...featured, ...all])].map(linkTo));
  }
  listScenes(Object.keys(entry?.card.scenes ?? {}));
  const button = element(
    'button',
    { type: 'button', 'aria-pressed': 'false', hidden: '' },
    'Editor',
    element('kbd', {}, '`'),
  );
  const title = element('strong', {}, entry?.card.title ?? '');
  const bar = element(
    'header',
    { class: 'bar' },
    element('a', { href: './', class: 'home' }, 'Emberfield'),
    title,
    links,
    button,
  );
  const container = element('div', { class: 'game' });
  const row = element('div', { class: 'row' }, container);
  page.append(element('main', { class: 'play' }, bar, row));

  try {
    if (!entry) throw new InputError(unknownName('game', game, [...catalog.keys()]));
    document.title = `${entry.card.title} · Emberfield`;
    const player = await mount(container, await entry.loadView(), {
      ...optionsFromUrl(location.search),
      keys: 'page',
    });
    player.onFrame(() => listScenes(player.game.scenes, player.game.scene));
    const editor = attachEditor(player, { row, button });
    button.hidden = false;
    await editor.followUrl();
    window.emberfield = player;
  } catch (error) {
    container.replaceChildren();
    showFailure(container, error);
  }
}
