import type { Player } from '../player.ts';
import { MenuScreens, type Choices, type MenuText } from './menu-screens.ts';

/** How a game ended. */
export interface Outcome {
  title: string;
  detail: string;
}

/**
 * The screens of `arcadeStates` (menu, pause and game over), a settings screen, and a curtain over each change of scene.
 * With `saves`, the pause screen can save the game and the menu continue it, and with `autosave` the game also saves itself once in so many seconds. A game for several gets Invite and a
 * lobby, which offers the `choices`. With `pauseBar`, the pause is a bar in a corner, which leaves the game in view and in reach.
 * Returns the function that tells them how the game ended, or would end now.
 */
export function arcadeMenus(
  player: Player,
  text: MenuText,
  { saves = false, autosave = 0, pauseBar = false, choices = {} as Choices } = {},
): (outcome: Outcome) => void {
  const menus = new MenuScreens(player, text);
  if (saves || autosave > 0)
    void Promise.all([import('./save-buttons.ts'), autosave > 0 ? import('./autosave.ts') : undefined]).then(
      ([buttons, own]) => buttons.addSaveButtons(player, menus, own?.autosaveOf(player, menus, autosave)),
    );
  if (pauseBar) void import('./pause-bar.ts').then(({ addPauseBar }) => addPauseBar(player, menus));
  if (player.game.players > 1)
    void import('../party/lobby-screen.ts').then(({ LobbyScreen }) => new LobbyScreen(player, menus, choices));
  return ({ title, detail }) => menus.setOutcome(title, detail);
}
