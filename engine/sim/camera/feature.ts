import { RECTANGLE_KEYS } from '../basics/rectangle.ts';
import { featureOf, sharing, type FeatureWorld } from '../features/feature.ts';
import { Camera } from './camera.ts';

export const CAMERA_READS = [...RECTANGLE_KEYS, 'x', 'y', 'zoom', 'shaking'] as const;

function create(world: FeatureWorld): Camera {
  const { game, config } = world.sources;
  const { x = world.width / 2, y = world.height / 2, zoom = 1 } = world.scene.camera;
  const made = new Camera(game.view, world);
  made.zoom = config.resolve(zoom);
  made.jumpTo(config.resolve(x), config.resolve(y));
  return made;
}

export const camera = featureOf('camera', create, {
  beginTick: (state, { tickRate }) => state.beginTick(1 / tickRate),
  endTick(state, { entities }, dt) {
    const followed = entities.find(state.target.handle);
    state.endTick(dt, followed?.pool.at(followed.row));
  },
  viewpoint: (state) => state,
  inRange: { reads: CAMERA_READS, defers: ['shake'] },
  inspector: { read: ({ x, y, zoom }) => ({ x, y, zoom }) },
  watched: { what: 'the camera', mark: (state) => state.checkpoint() },
  shared: sharing({
    read: ({ x, y, zoom, activeShake: { strength, left, seconds } }: Camera) => [x, y, zoom, strength, left, seconds],
    write: (state, [x, y, zoom, strength, left, seconds]) =>
      Object.assign(state, { x, y, zoom, activeShake: { strength, left, seconds } }),
  }),
});
