// What the editor and the dev server agree on.

export const SAVE_ROUTE = '/__emberfield/save';

/** The name of the `<meta>` tag by which the dev server says that it can save. */
export const SAVE_META = 'emberfield-save';

/** A scene or tuning file, by its path from the project's root. */
export interface SaveRequest {
  path: string;
  /** With `null`, the scene's file is deleted. */
  text: string | null;
  /** What the file must hold now, or `null` if it must not exist. Otherwise the answer is 409. */
  base: string | null;
}

/** With this header, a scene or a tuning that has no file is answered with 204, which a browser does not log as an error. */
export const MAY_LACK_HEADER = 'emberfield-may-lack';
