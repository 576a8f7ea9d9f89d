import { clamp } from 'emberfield/sim';
import { Ship } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

/** How far ahead of the ship the camera looks, as a share of the view's height. */
const AHEAD = 0.25;

/** Holds the view inside the world at once, because this tick's rockets are removed by it. */
export function frameShip({ world, config }: SpaceTick): void {
  const { camera } = world;
  const ship = world.pool(Ship).first();
  camera.zoom = config.camera.zoom;
  if (!ship) return;
  const hold = (centre: number, view: number, whole: number) =>
    view >= whole ? whole / 2 : clamp(centre, view / 2, whole - view / 2);
  camera.x = hold(ship.x, camera.width, world.width);
  camera.y = hold(ship.y - camera.height * AHEAD, camera.height, world.height);
}
