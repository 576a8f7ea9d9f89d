import { showFailure } from '../page/failure.ts';
import { mount } from './mount.ts';
import { optionsFromUrl } from './options.ts';
import type { Player } from './player.ts';
import type { View } from './view.ts';

/** The script of the page that `emberfield dev` and `build` give a game. */
export async function fillPage(
  view: View,
  addEditor?: (player: Player, row: HTMLElement) => Promise<void>,
): Promise<void> {
  const container = document.querySelector<HTMLElement>('#game')!;
  try {
    const player = await mount(container, view, { ...optionsFromUrl(location.search), keys: 'page' });
    document.title = view.title ?? player.game.name;
    await addEditor?.(player, container.parentElement!);
    Object.assign(window, { emberfield: player });
  } catch (error) {
    container.replaceChildren();
    showFailure(container, error);
  }
}
