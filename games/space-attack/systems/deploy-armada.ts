import { Alien, Ship } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

/** Pixels between neighbouring carriers, across and down. */
const ACROSS = 800;
const DOWN = 680;
/** Free pixels beside the fleet, to march in, and below it, to start in. */
const SIDE = 300;
const BELOW = 350;

/** Deals the scene's carriers onto a honeycomb in random order, fits the world around it and centres the ship. */
export function deployArmada({ world, random }: SpaceTick): void {
  const aliens = world.pool(Alien);
  const carriers = [...aliens].filter(({ rings }) => rings > 0);
  if (carriers.length === 0) return;
  const columns = Math.ceil(Math.sqrt(carriers.length * 1.2));
  world.width = (columns + 0.5) * ACROSS + 2 * SIDE;
  world.height = Math.ceil(carriers.length / columns) * DOWN + BELOW + SIDE;
  for (let place = 0; carriers.length > 0; place++) {
    const [carrier] = carriers.splice(random.below(carriers.length), 1);
    const rank = Math.floor(place / columns);
    const x = SIDE + ((place % columns) + (rank % 2 ? 0.5 : 1)) * ACROSS;
    aliens.teleport(carrier.row, x, world.height - BELOW - (rank + 0.5) * DOWN);
    carrier.loaded = random.next();
    carrier.volleys = random.below(100);
  }
  const ships = world.pool(Ship);
  for (const { row, y } of ships) ships.teleport(row, world.width / 2, y);
}
