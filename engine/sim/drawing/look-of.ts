import type { ColumnsIn, Kind } from '../entities/kind.ts';
import { STYLING, type Styling } from './style-pass.ts';
import type { KindLookOptions } from './kind-look.ts';

/** One of a game's `looks`. */
export interface KindLook extends KindLookOptions, Styling {
  kind: Kind;
}

/** Gives a whole kind its teams' colours, bars, rings, shadows, an outline, a height and a sprite for afar. None of it is state, and none needs a loop in `draw`. */
export function lookOf<Of extends Kind>(kind: Of, options: KindLookOptions<keyof ColumnsIn<Of> & string>): KindLook {
  return { ...options, kind, ...STYLING };
}
