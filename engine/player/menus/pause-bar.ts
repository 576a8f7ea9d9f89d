import { setText } from '../../page/element.ts';
import type { Player } from '../player.ts';
import { menuButton } from './menu-parts.ts';
import type { MenuScreens } from './menu-screens.ts';
import './pause-bar.css';

/** Folds the pause screen into a bar in a corner, for a game that is played on in its pause. Each pause begins folded. */
export function addPauseBar(player: Player, menus: MenuScreens): void {
  const screen = menus.ofStates.find(({ dataset }) => dataset.screen === 'paused')!;
  let isFolded = true;
  const toggle = menuButton('', () => (fold(!isFolded), player.focus()), { class: 'ef-fold' });

  function fold(folds = true): void {
    isFolded = folds;
    screen.classList.toggle('ef-folded', folds);
    toggle.ariaExpanded = String(!folds);
    setText(toggle, folds ? 'Menu' : 'Hide menu');
  }

  fold();
  screen.querySelector('nav')!.append(toggle);
  // It is folded only as it opens again, so that it keeps its shape while it fades.
  let wasPaused = false;
  player.run.onSnapshot.add(({ state }) => {
    if (state === 'paused' && !wasPaused) fold();
    wasPaused = state === 'paused';
  });
  player.run.onOpened.add(() => fold());
  const { intercept } = player.controls;
  player.controls.intercept = (control) => {
    const goesBack = !isFolded && !screen.hidden && (control === 'Escape' || control === 'PadB');
    if (goesBack) toggle.click();
    return goesBack || (intercept?.(control) ?? false);
  };
}
