import { element } from 'emberfield/player';
import { catalog } from './catalog.ts';

export function showGallery(page: HTMLElement): void {
  const intro = element(
    'header',
    { class: 'intro' },
    element('h1', {}, 'Emberfield'),
    element(
      'p',
      {},
      'A 2D engine for browser games with huge crowds. Play a scene, then open the editor to tune it while it runs.',
    ),
    element('a', { href: '?playground' }, 'Write a game here, with nothing to install →'),
    element('a', { href: '?benchmark' }, 'How many can your machine run? →'),
  );
  const rank = (game: string) => (catalog.get(game)!.card.isFirst ? 0 : 1);
  const games = [...catalog.keys()].sort((a, b) => rank(a) - rank(b));
  page.append(element('main', { class: 'gallery' }, intro, ...games.map(gameSection)));
}

function gameSection(game: string): HTMLElement {
  const { card, pictureOf } = catalog.get(game)!;
  const scenes = Object.entries(card.scenes).map(([scene, line]) => {
    const href = `?${new URLSearchParams({ game, scene })}`;
    const [src, alt] = [pictureOf(scene), `Play ${card.title}: ${scene}`];
    return element(
      'article',
      {},
      element('a', { href, class: 'picture' }, src ? element('img', { src, alt, loading: 'lazy' }) : alt),
      element('h3', {}, scene),
      element('p', {}, line),
      element(
        'nav',
        {},
        element('a', { href, class: 'primary' }, 'Play'),
        element('a', { href: `${href}&editor` }, 'Open in editor'),
      ),
    );
  });
  const controls = card.controls.map(({ keys, does }) => element('li', {}, element('kbd', {}, keys), ` ${does}`));
  return element(
    'section',
    { id: game },
    element(
      'div',
      { class: 'about' },
      element('h2', {}, card.title),
      element('p', {}, card.tagline),
      card.touch && matchMedia('(pointer: coarse)').matches
        ? element('p', {}, card.touch)
        : element('ul', {}, ...controls),
    ),
    element('div', { class: 'scenes' }, ...scenes),
  );
}
