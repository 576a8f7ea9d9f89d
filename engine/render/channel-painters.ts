// The parts of a view that draw what features send. The code of each loads when a snapshot first needs it.
import type { Look } from '../formats/resolved-look.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { Atlas } from './atlas.ts';
import type { ChannelPainter } from './channel-painter.ts';
import type { MaterialOf } from './material.ts';
import type { Meshes } from './meshes.ts';

interface Setting {
  meshes: Meshes;
  atlas?: Atlas;
  materialOf: MaterialOf;
  /** The painters that the view has loaded so far. */
  painters: Record<string, ChannelPainter>;
}

type Loader = (snapshot: Snapshot, look: Look, setting: Setting) => Promise<() => ChannelPainter> | false | undefined;

export const CHANNEL_PAINTERS: Record<string, Loader> = {
  tiles: ({ tiles }, _, { meshes, atlas }) =>
    atlas &&
    tiles &&
    'map' in tiles &&
    tiles.map.layers.length > 0 &&
    import('./tiles.ts').then(
      ({ Tiles }) =>
        () =>
          new Tiles(meshes, atlas),
    ),
  cells: ({ cells }, _, { meshes, materialOf }) =>
    cells?.[0] &&
    import('./cells.ts').then(
      ({ Cells }) =>
        () =>
          new Cells(meshes, materialOf),
    ),
  decals: (snapshot, _, { meshes, atlas }) =>
    snapshot['features.decals'] &&
    import('./decals.ts').then(
      ({ Decals }) =>
        () =>
          new Decals(meshes, atlas),
    ),
  shadows: (_, { layers }, { meshes, painters }) =>
    layers.some(({ shadows }) => shadows > 0) &&
    import('./shadows.ts').then(
      ({ Shadows }) =>
        () =>
          new Shadows(meshes, painters.tiles),
    ),
  relief: (_, { layers }, { meshes, atlas }) =>
    atlas?.normals &&
    layers.some(({ blend }) => blend === 'light') &&
    import('./relief.ts').then(
      ({ Reliefs }) =>
        () =>
          new Reliefs(meshes, atlas),
    ),
  fog: ({ fog }, _, { meshes }) =>
    fog &&
    import('./fog.ts').then(
      ({ Fog }) =>
        () =>
          new Fog(meshes),
    ),
};
