// What the editor and the dev server agree on.
import type { ConfigValues } from '../engine/config/values.ts';

export const SAVE_ROUTE = '/__emberfield/save';

/** The name of the `<meta>` tag by which the dev server says that it can save. */
export const SAVE_META = 'emberfield-save';

/** Config values to merge into one scene or tuning file, whose path is relative to the project's root. */
export interface SaveRequest {
  path: string;
  values: ConfigValues;
}
