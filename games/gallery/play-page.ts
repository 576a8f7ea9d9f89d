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
  const sceneLinks = Object.keys(entry?.card.scenes ?? {}).map((scene) => {
    const target = new URLSearchParams({ game, scene });
    return element('a', { href: `?${target}${query.has('editor') ? '&editor' : ''}` }, scene);
  });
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
    ...sceneLinks,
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
    player.onFrame(({ snapshot: { firstScene }, isNew }) => {
      const current = sceneLinks.find((link) => link.ariaCurrent === 'page');
      if (isNew && current?.textContent !== firstScene)
        for (const link of sceneLinks) link.ariaCurrent = link.textContent === firstScene ? 'page' : null;
    });
    const editor = attachEditor(player, { row, button });
    button.hidden = false;
    await editor.followUrl();
    window.emberfield = player;
  } catch (error) {
    container.replaceChildren();
    showFailure(container, error);
  }
}
