import { layerNames } from '../drawing/look.ts';
import { featureOf, sharing } from '../features/feature.ts';
import { TileMap } from './tile-map.ts';

/** The tiles, with the solids that they and the scene make. */
export const tiles = featureOf(
  'tiles',
  (world) => new TileMap(layerNames(world.sources.game.assets), world.scene, world),
  {
    watched: { what: 'a tile', mark: ({ revision }) => revision },
    shared: sharing({
      revision: (state: TileMap) => state.revision,
      read: (state) => state.checkpoint(),
      write: (state, saved) => state.restore(saved),
    }),
  },
);
