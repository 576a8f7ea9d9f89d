import type { Assets } from './definition.ts';

/** What a game's code says of its files. It is plain data, which the worker sends to the page. */
export interface GameOutline {
  assets: Assets;
  /** The scene that it starts with. */
  scene?: string;
  /** That scene, if it is written in the code. */
  inlineScene?: object;
}
