// What features send to the page. engine/render/channel-painters.ts lists what draws each.
import type { CellPicture } from '../formats/cells.ts';
import type { DecalUpdate } from '../formats/decals.ts';
import type { ScreenPicture } from '../formats/screen.ts';
import type { FogPicture } from '../formats/resolved-look.ts';
import type { TileMapData } from '../formats/tiles.ts';

/** A whole tile map with each tile's frame for each tick of its cycle, or layer, place and cell for each change since. */
export type TileUpdate = { map: TileMapData; timelines: number[][]; tallest: number } | { changes: number[] };

export interface Channels {
  /** Only a snapshot has these two, and no further view's picture. */
  tiles?: TileUpdate;
  cells?: CellPicture[];
  fog?: FogPicture;
  'features.screen'?: ScreenPicture;
  'features.decals'?: DecalUpdate[];
  /** A game's own. */
  [name: `features.${string}`]: unknown;
}
