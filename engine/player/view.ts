import type { Commanded } from '../formats/events.ts';
import type { Player } from './player.ts';
import type { HudUpdate, ViewOptions } from './view-sources.ts';

/** The main thread's half of a game. */
export interface View<Data = never, Game extends Commanded = Commanded> extends ViewOptions {
  /** Builds the HUD inside `root`, which lies exactly over the picture. */
  hud?(root: HTMLElement, player: Player<Game>): HudUpdate<Data>;
}

/** Declares a game's view. With `player: Player<typeof game>` in `hud`, the types check what it sends. */
export function defineView<Data, Game extends Commanded = Commanded>(view: View<Data, Game>): View<never, Game> {
  return view;
}
