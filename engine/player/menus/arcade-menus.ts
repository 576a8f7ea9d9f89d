import type { Player } from '../player.ts';
import { MenuScreens, type Choices, type MenuText } from './menu-screens.ts';

/** How a game ended. */
export interface Outcome {
  title: string;
  detail: string;
}

/**
 * The screens of `arcadeStates` (menu, pause and game over), a settings screen, and a curtain over each change of scene.
 * With `saves`, the pause screen can save the game and the menu continue it. A game for several gets Invite and a screen for its
 * players, which offers the `choices`. Returns the function that tells them how the game ended, or would end now.
 */
export function arcadeMenus(
  player: Player,
  text: MenuText,
  { saves = false, choices = {} as Choices } = {},
): (outcome: Outcome) => void {
  const menus = new MenuScreens(player, text);
  if (saves)
    void import('./save-buttons.ts').then(({ saveButtons }) => {
      const { save, resume } = saveButtons(player);
      menus.addButton('menu', resume);
      menus.addButton('paused', save);
    });
  if (player.game.players > 1)
    void import('../party/players-screen.ts').then(({ PlayersScreen }) => new PlayersScreen(player, menus, choices));
  return ({ title, detail }) => menus.setOutcome(title, detail);
}
