import type { ColumnsIn, Kind } from '../entities/kind.ts';
import type { FileReader } from '../memory/kernel-module.ts';
import { loadStylePass, StylePass, type StyleSetting } from './style-pass.ts';
import type { KindLookOptions } from './kind-look.ts';

/** One of a game's `looks`. */
export interface KindLook extends KindLookOptions {
  kind: Kind;
  /** @internal */
  load(read: FileReader): Promise<void>;
  /** @internal */
  createStylePass(setting: StyleSetting): StylePass;
}

/** Gives a whole kind its teams' colours, bars, rings, shadows and a sprite for afar. None of it is state, and none needs a loop in `draw`. */
export function lookOf<Of extends Kind>(kind: Of, options: KindLookOptions<keyof ColumnsIn<Of> & string>): KindLook {
  return { ...options, kind, load: loadStylePass, createStylePass: (setting) => new StylePass(setting) };
}
