import { clamp, hypot } from 'emberfield/sim';
import { Ship } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

/** Radians by which the ship leans into a move. */
const LEAN = 0.12;

function lowestY({ world, config }: SpaceTick): number {
  return world.height - config.ship.margin - config.ship.size / 2;
}

export function dockShip(tick: SpaceTick): void {
  const ships = tick.world.pool(Ship);
  for (const { row, x } of ships) ships.teleport(row, x, lowestY(tick));
}

/** The velocity is cut short at the edges, so that even a very fast ship touches nothing beyond them. */
export function steerShip(tick: SpaceTick): void {
  const { world, config, input, dt } = tick;
  const ship = world.pool(Ship).first();
  if (!ship) return;
  const { speed, size, roams } = config.ship;
  const across = input.axis('left', 'right');
  const down = roams ? input.axis('up', 'down') : 0;
  const way = (speed * dt) / Math.max(1, hypot(across, down));
  const x = clamp(ship.x + across * way, size / 2, world.width - size / 2);
  const y = roams ? clamp(ship.y + down * way, size / 2, lowestY(tick)) : lowestY(tick);
  ship.size = size;
  ship.vx = (x - ship.x) / dt;
  ship.vy = (y - ship.y) / dt;
  ship.angle += (across * LEAN - ship.angle) * 0.25;
}
