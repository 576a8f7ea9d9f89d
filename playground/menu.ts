import { element } from '../engine/page/element.ts';
import { draftedOrigins, loadDraft } from './drafts.ts';
import { LINK_PREFIX } from './link.ts';

/** A game of one file. Its first line is a comment that says what it is. */
export interface Example {
  load(): Promise<string>;
  picture?: string;
}

export const nameIn = (code: string) => /\bname: ['"]([\w -]{1,40})['"]/.exec(code)?.[1] ?? 'my-game';

/** Shows the examples, and the shared games that were edited here. */
export async function showMenu(
  examples: ReadonlyMap<string, Example>,
  addressOf: (origin: string) => string,
): Promise<void> {
  const drafted = await draftedOrigins();
  const cardOf = (origin: string, title: string, line: string, picture?: string) =>
    element(
      'a',
      { href: addressOf(origin) },
      ...(picture ? [element('img', { src: picture, alt: '' })] : []),
      element('strong', {}, title, ...(drafted.has(origin) ? [element('small', {}, 'edited')] : [])),
      element('span', {}, line),
    );
  const own = [...examples].map(async ([name, { load, picture }]) =>
    cardOf(name, name, /^\/\/ (.*?\.)/.exec(await load())?.[1] ?? '', picture),
  );
  const shared = [...drafted]
    .filter((origin) => origin.startsWith(LINK_PREFIX))
    .map(async (origin) => cardOf(origin, nameIn((await loadDraft(origin)).code ?? ''), 'From a shared link.'));
  const close = element('button', { type: 'button' }, 'Close');
  const menu = element(
    'dialog',
    { class: 'examples', 'aria-label': 'Examples' },
    element('header', {}, element('h2', {}, 'Examples'), close),
    element('nav', {}, ...(await Promise.all([...own, ...shared]))),
  );
  menu.addEventListener('click', ({ target }) => (target === close || target === menu) && menu.close());
  menu.addEventListener('close', () => menu.remove());
  document.body.appendChild(menu).showModal();
}
