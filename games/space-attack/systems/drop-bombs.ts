import { atan2, clamp, cos, sin } from 'emberfield/sim';
import { Alien, Bomb, Ship } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

/** Radians from straight down. A flatter bomb could not be dodged along the ground. */
const WIDEST_AIM = 0.6;

export function dropBombs({ world, config, variables, random, effects, dt }: SpaceTick): void {
  const aliens = world.pool(Alien);
  const ship = world.pool(Ship).first();
  if (!ship || aliens.count === 0) return;
  const rate = config.aliens.bombRate * (1 + config.levels.fiercer * (variables.level - 1));
  for (let due = Math.floor(rate * dt + random.next()); due > 0; due--) {
    const { x, y, aims } = aliens.at(random.below(aliens.count));
    const angle = aims ? clamp(atan2(ship.x - x, ship.y - y), -WIDEST_AIM, WIDEST_AIM) : 0;
    world.pool(Bomb).add({ x, y, aimX: sin(angle), aimY: cos(angle) });
    effects.sound('drop', { x, y });
  }
}
