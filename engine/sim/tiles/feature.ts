import { withPlace } from '../../config/input-error.ts';
import type { Scene } from '../../formats/scene.ts';
import type { Projected } from '../../layouts/projection.ts';
import { layerNames } from '../drawing/look.ts';
import { featureOf, sharing, type Channel } from '../features/feature.ts';
import { loadSolids, shaping } from '../solids/solids.ts';
import { TileMap } from './tile-map.ts';

export const TILE_READS = [
  'columns',
  'rows',
  'cellWidth',
  'cellHeight',
  'at',
  'cellAt',
  'centreOf',
  'neighboursOf',
  'isSolid',
  'costAt',
  'ray',
] as const;

let standing: typeof import('./standing-tiles.ts');

const needsStanding = ({ tiles }: Scene, { isometric }: Projected) => Boolean(tiles && (tiles.tiling ?? isometric));

const channel: Channel<TileMap> = {
  changes({ unsent: { items }, data }, { sources: { sprites } }) {
    if (items) return items.length > 0 ? { changes: [...items] } : undefined;
    const timelines = data.palette.map(({ sprite }) => sprites.timelines[sprites.idOf(sprite)]);
    return { map: data, timelines, tallest: sprites.tallest };
  },
  delivered: ({ unsent }) => unsent.take(),
  resend: ({ unsent }) => (unsent.items = undefined),
};

/** The tiles, with the solids that they and the scene make. */
export const tiles = featureOf(
  'tiles',
  (world) => {
    const map = new TileMap(layerNames(world.sources.game.assets), world.scene, world);
    if (needsStanding(world.scene, world.sources.game.view)) standing.standTiles(map.data, world);
    return map;
  },
  {
    async load(_, { scenes, view }) {
      await loadSolids(scenes);
      if (scenes?.some((scene) => needsStanding(scene, view)) ?? true) standing = await import('./standing-tiles.ts');
    },
    shapeScene(scene, config) {
      if (!scene.tileSize) return scene;
      const sizes = Object.entries(scene.tileSize).map(([name, amount]) => [name, config.resolve(amount)]);
      const tiles = withPlace(
        () => scene.path,
        () => shaping.resizedMap(scene.tiles!, Object.fromEntries(sizes)),
      );
      return { ...scene, tiles, tileSize: undefined };
    },
    madeScene: (state, { scene }) => (state.isGenerated ? { ...scene, tiles: state.settle() } : undefined),
    channel,
    inRange: { reads: TILE_READS },
    watched: { what: 'a tile', mark: ({ revision }) => revision },
    shared: sharing({
      changes: { take: ({ unshared }: TileMap) => unshared.take(), apply: (state, changes) => state.apply(changes) },
      read: (state) => state.checkpoint(),
      write: (state, saved) => state.restore(saved),
    }),
  },
);
