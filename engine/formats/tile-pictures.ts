// Where a tile's picture lies about its cell.
import { FLIPS } from '../layouts/cells.ts';
import type { Tile, TileLayer, TileMapData } from './tiles.ts';
import type { Tiling } from './tiling.ts';

/** The diamonds as which an upright layer of an isometric game shows a scene's own square cells, whose side is `size`. */
export const diamondsOf = (size: number, aspect: number): Tiling => ({
  isIsometric: true,
  width: size * aspect,
  height: size,
  side: 0,
  fitsPictures: true,
});

/** The most that any tile's picture leaves its cell by. `tallest` is the greatest aspect of any frame. */
export function reachOfTiles(map: TileMapData, tiling: Tiling | undefined, tallest: number): number {
  const { width, height } = tiling ?? { width: map.cellWidth, height: map.cellHeight };
  return map.palette.reduce(
    (reach, { overhang: [wider, higher, x, y] = [0, 0, 0, 0], turnedOffset = [x, y], sixths }) => {
      const moved = Math.max(...[x, y, ...turnedOffset].map(Math.abs));
      const turned = sixths ? Math.max(width + wider, height + higher) / 2 : Math.abs(width - height);
      return Math.max(reach, Math.max(wider, higher, 0) + moved + turned);
    },
    tiling?.fitsPictures ? width * tallest : 0,
  );
}

/** Whether a layer of tiles can be sorted among the sprites of its game's layer, which may be upright. */
export const standsOn = (
  { tiling, isUpright = false, adds, mode, alpha, parallax }: TileLayer,
  isLayerUpright: boolean,
) =>
  tiling !== undefined &&
  isUpright === isLayerUpright &&
  !adds &&
  !mode &&
  alpha > 0 &&
  parallax[0] === 1 &&
  parallax[1] === 1;

/**
 * A tile's picture in a cell of a tiling: its centre from the corner of the cell's box, its own sides, its flips, and then its turns.
 * An upright picture of a scene's own can't turn with the ground, so it is only mirrored, where the ground's two axes change places.
 */
export function pictureOfTile(tile: Tile, cell: number, tiling: Tiling, frame: { width: number; height: number }) {
  const fitted = [0, (tiling.width * frame.height) / frame.width - tiling.height, 0, 0];
  const [wider, higher, right, down] = tiling.fitsPictures ? fitted : (tile.overhang ?? [0, 0, 0, 0]);
  const [width, height] = [tiling.width + wider, tiling.height + higher];
  const flips = tiling.fitsPictures && tiling.isIsometric ? cell & FLIPS.d && FLIPS.x : cell;
  if (!(flips & FLIPS.d))
    return {
      x: right + width / 2,
      y: tiling.height + down - height / 2,
      width,
      height,
      flips,
      turns: (tile.sixths ?? 0) / 6,
    };
  const [x, y] = tile.turnedOffset ?? [right, down];
  const turnedFlips = (flips & FLIPS.y ? FLIPS.x : 0) | (flips & FLIPS.x ? 0 : FLIPS.y);
  return { x: x + height / 2, y: tiling.height + y - width / 2, width, height, flips: turnedFlips, turns: 0.25 };
}
