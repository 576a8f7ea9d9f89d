import { Head } from '../kinds.ts';
import type { SnakeTick } from '../setup.ts';

/** Makes the world the size of the board, and aims the camera. A board smaller than the view is magnified to fit. */
export function frameBoard({ world, config, variables }: SnakeTick): void {
  const { cell, columns, rows, zoom } = config.board;
  const { camera } = world;
  world.width = columns * cell;
  world.height = rows * cell;
  camera.zoom = zoom * Math.max(1, Math.min(camera.width / world.width, camera.height / world.height));
  const head = world.pool(Head).get(variables.player);
  if (head) camera.jumpTo(head.x, head.y);
}
