import { download } from '../../page/download.ts';
import { element } from '../../page/element.ts';
import { readUpload } from '../../page/uploads.ts';
import type { Player } from '../player.ts';
import type { AddAutosave } from './autosave.ts';
import { menuButton } from './menu-parts.ts';
import type { MenuScreens } from './menu-screens.ts';
import { SaveStore } from './save-store.ts';

const NOT_FOR_GOOD = 'This browser may delete it, even when it closes. Save to a file to be sure of it.';

/** Gives a listener that does some work, and shows why if that fails. */
const attemptOf = (player: Player) => (failure: string, work: () => Promise<unknown>) => () =>
  void work().catch((error: Error) => player.notify(`${failure} ${error.message}`, 10, 'alert'));

/**
 * Adds Save, and Continue or Load while there is something to load, for one saved game of each scene that the browser keeps. With
 * an autosave, it also keeps the latest state, which Continue then opens. So the game never replaces what the person saved.
 */
export function addSaveButtons(player: Player, menus: MenuScreens, addAutosave?: AddAutosave): void {
  const [saves, attempt] = [new SaveStore(player.game.name), attemptOf(player)];
  const readChosen = () => saves.read(player.game.scene);
  const readLatest = async (): Promise<string | undefined> => (await autosave?.readLatest()) ?? readChosen();
  const loadBy = (read: () => Promise<string | undefined>) =>
    attempt('The saved game is kept, but did not open:', async () => player.load((await read()) ?? ''));
  const load = loadBy(readChosen);
  const loader = (label: string, run: () => void) => menuButton(label, run, { hidden: '', 'data-alone': '' });
  const loaders = {
    menu: loader('Continue', loadBy(readLatest)),
    paused: loader('Load', () => menus.ask('Go back to the saved game?', 'Load it', load)),
    over: loader('Load', load),
  };
  async function look(): Promise<boolean> {
    const isSaved = (await readChosen()) !== undefined;
    loaders.paused.hidden = loaders.over.hidden = !isSaved;
    loaders.menu.hidden = (await readLatest()) === undefined;
    return isSaved;
  }
  const write = attempt('Not saved.', async () => {
    player.focus(); // so that Space resumes
    const text = await player.save();
    await saves.write(player.game.scene, text);
    await autosave?.write(text);
    await look();
    await tellSaved(player);
  });
  const save = attempt('Not saved.', async () =>
    (await look()) ? menus.ask('Replace the saved game?', 'Replace it', write) : write(),
  );
  for (const [screen, button] of Object.entries(loaders)) menus.addButton(screen, button);
  menus.addButton('paused', menuButton('Save', save));
  addFileButtons(player, menus);
  const autosave: ReturnType<AddAutosave> | undefined = addAutosave?.(saves, loadBy, look);
  // Where storage is blocked there is nothing to load, and Save says why.
  look().catch(() => {});
}

/** Firefox asks the person whether to keep the site's data, and may never get an answer, so the warning comes first. An insecure page can't ask. */
async function tellSaved(player: Player): Promise<void> {
  const saved = `Saved. ${player.room ? 'Outside a room, Load' : 'Load'}, or Continue in the main menu, comes back to here.`;
  if (!(await navigator.storage?.persisted())) {
    player.notify(`${saved}\n${NOT_FOR_GOOD}`, 10);
    if (!(await navigator.storage?.persist())) return;
  }
  player.notify(saved, 4);
}

function addFileButtons(player: Player, menus: MenuScreens): void {
  const attempt = attemptOf(player);
  const picker = element('input', { type: 'file', accept: '.json', hidden: '' });
  picker.addEventListener(
    'change',
    attempt('That file did not open:', async () => {
      const [file] = picker.files!;
      picker.value = ''; // or the same file could not be chosen again
      player.focus();
      await player.run.openRecording(await readUpload(file));
    }),
  );
  const save = attempt('Not saved.', async () => {
    player.focus();
    download({ path: `${player.game.name}-${player.game.scene}.save.json`, text: await player.save() });
  });
  const opener = () => menuButton('Open a file', () => picker.click(), { 'data-alone': '' });
  player.overlay.append(picker);
  menus.addSmallButtons('menu', opener());
  menus.addSmallButtons('paused', menuButton('Save to a file', save), opener());
}
