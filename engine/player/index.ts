// The public entry `emberfield/player`: all that puts a game on a page.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- no import brings in the declaration of a module
/// <reference path="./view-import.d.ts" preserve="true" />
export { InputError, unknownName } from '../config/input-error.ts';
export type { Material, MaterialInputs, Pass, PassInputs } from '../render/material.ts';
export { element, setText } from '../page/element.ts';
export { showFailure } from '../page/failure.ts';
export type { Controls } from './input/controls.ts';
export type { Keymap } from './input/keymap.ts';
export { arcadeMenus, type Outcome } from './menus/arcade-menus.ts';
export type { Choices, ControlHint, MenuText } from './menus/menu-screens.ts';
export { bestScore } from './menus/best-score.ts';
export { mount } from './mount.ts';
export { optionsFromUrl, type MountOptions } from './options.ts';
export { localSeats, type LocalSeat, type LocalSeats } from './party/local-seats.ts';
export type { Room } from './party/room.ts';
export type { RoomMember, RoomStatus } from '../protocol/room.ts';
export { pin, type Place } from './pin.ts';
export type { SeenEntity } from '../protocol/service.ts';
export type { PickOptions, Player } from './player.ts';
export type { FrameReport, Stats } from './reports.ts';
export type { Mixer } from './sound/mixer.ts';
export { defineView, type View } from './view.ts';
export type { GameSources, HudUpdate, ViewOptions, ViewSources } from './view-sources.ts';
export { gestures, type Gesture, type Gestures } from './views/gestures.ts';
export { ownCamera, type OwnCamera, type OwnCameraOptions } from './views/own-camera.ts';
export { drawMarks } from './views/own-marks.ts';
export type { ExtraView, ExtraViewOptions } from './views/extra-view.ts';
export { addView } from './views/extra-views.ts';
export { splitScreen, type SplitOptions } from './views/split-screen.ts';
export type { Ink, Marks } from '../formats/marks.ts';
/** @internal */
export { fillPage } from './fill-page.ts';
