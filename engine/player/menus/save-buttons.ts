import { get, set } from 'idb-keyval';
import type { Player } from '../player.ts';
import { menuButton } from './menu-parts.ts';
import type { MenuScreens } from './menu-screens.ts';

/** Adds Save, and Continue or Load while there is something to load, for one saved game of each scene that the browser keeps. */
export function addSaveButtons(player: Player, menus: MenuScreens): void {
  const key = () => `emberfield/${player.game.name}/${player.game.scene}/saved`;
  const attempt = (failure: string, work: () => Promise<unknown>) => () =>
    void work().catch((error: Error) => player.notify(`${failure} ${error.message}`, 10, 'alert'));
  const load = attempt('The saved game is kept, but did not open.', async () =>
    player.load((await get<string>(key())) ?? ''),
  );
  const loader = (label: string, run: () => void) => menuButton(label, run, { hidden: '', 'data-alone': '' });
  const loaders = {
    menu: loader('Continue', load),
    paused: loader('Load', () => menus.ask('Go back to the saved game?', 'Load it', load)),
    over: loader('Load', load),
  };
  async function look(): Promise<boolean> {
    const isSaved = (await get(key())) !== undefined;
    for (const button of Object.values(loaders)) button.hidden = !isSaved;
    return isSaved;
  }
  const write = attempt('Not saved.', async () => {
    player.focus(); // so that Space resumes
    await set(key(), await player.save());
    await look();
    player.notify(
      `Saved. ${player.room ? 'Outside a room, Load' : 'Load'}, or Continue in the main menu, comes back to here.`,
      4,
    );
  });
  const save = attempt('Not saved.', async () =>
    (await look()) ? menus.ask('Replace the saved game?', 'Replace it', write) : write(),
  );
  for (const [screen, button] of Object.entries(loaders)) menus.addButton(screen, button);
  menus.addButton('paused', menuButton('Save', save));
  // Where storage is blocked there is nothing to load, and Save says why.
  look().catch(() => {});
}
