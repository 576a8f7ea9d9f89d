// The public entry `emberfield/player`: all that puts a game on a page.
export { InputError, unknownName } from '../config/input-error.ts';
export type { Material, MaterialInputs } from '../render/material.ts';
export { element, setText } from '../page/element.ts';
export { showFailure } from '../page/failure.ts';
export type { Controls } from './input/controls.ts';
export { arcadeMenus, type ControlHint, type MenuText, type Outcome } from './menus/arcade-menus.ts';
export { bestScore } from './menus/best-score.ts';
export { mount } from './mount.ts';
export { optionsFromUrl, type MountOptions } from './options.ts';
export { pin, type Place } from './pin.ts';
export type { Player } from './player.ts';
export type { FrameReport, Stats } from './reports.ts';
export type { Mixer } from './sound/mixer.ts';
export { defineView, type View } from './view.ts';
export type { HudUpdate, ViewSources } from './view-sources.ts';
