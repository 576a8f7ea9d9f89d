import { get, set } from 'idb-keyval';
import type { Player } from '../player.ts';
import { menuButton } from './menu-parts.ts';

/** Save and Continue, for one saved game of each scene, kept in the browser. Continue shows while there is one. */
export function saveButtons(player: Player): { save: HTMLElement; resume: HTMLElement } {
  const key = () => `emberfield/${player.game.name}/${player.game.scene}/saved`;
  const attempt = (failure: string, work: () => Promise<unknown>) => () =>
    void work().catch((error: Error) => player.notify(`${failure} ${error.message}`, 10, 'alert'));
  const resume = menuButton(
    'Continue',
    attempt('The saved game is kept, but did not open.', async () => player.load((await get<string>(key())) ?? '')),
    { hidden: '' },
  );
  const save = menuButton(
    'Save',
    attempt('Not saved.', async () => {
      player.focus(); // so that Space resumes
      await set(key(), await player.save());
      resume.hidden = false;
      player.notify('Saved. Continue, in the first menu, comes back to here.', 4);
    }),
  );
  // Where storage is blocked there is nothing to continue, and Save says why.
  (async () => (resume.hidden = (await get(key())) === undefined))().catch(() => {});
  return { save, resume };
}
