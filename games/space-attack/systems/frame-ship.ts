import { Ship } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

/** How far ahead of the ship the camera looks, as a share of the view's height. */
const AHEAD = 0.25;

export function frameShip({ world, config }: SpaceTick): void {
  const { camera } = world;
  const ship = world.pool(Ship).first();
  camera.zoom = config.camera.zoom;
  if (!ship) return;
  camera.x = ship.x;
  camera.y = ship.y - camera.height * AHEAD;
}
