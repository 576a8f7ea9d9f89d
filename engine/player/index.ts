// The public entry `emberfield/player`: all that puts a game on a page.
export { InputError, unknownName } from '../config/input-error.ts';
export { element, setText } from './element.ts';
export { showFailure } from './failure.ts';
export type { FrameReport } from './frame-loop.ts';
export { arcadeMenus, type MenuText, type Outcome } from './menus.ts';
export { mount } from './mount.ts';
export { optionsFromUrl, type MountOptions } from './options.ts';
export type { Player, Stats } from './player.ts';
export { defineView, type HudUpdate, type View } from './view.ts';
