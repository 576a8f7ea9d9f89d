import { Alien, Bomb, Ship } from '../kinds.ts';
import type { SpaceTick } from '../setup.ts';

export function hitShip(tick: SpaceTick): void {
  const { world, collisions, config, variables } = tick;
  const ship = world.pool(Ship).first();
  if (!ship || variables.decided || world.timers.running('shield')) return;
  for (const kind of config.ship.roams ? [Bomb, Alien] : [Bomb]) {
    const { count, b } = collisions.contacts(Ship, kind);
    if (count === 0) continue;
    if (kind === Bomb) world.pool(Bomb).destroy(b[0]);
    return hurt(tick, ship.row, config.ship.respawns ? 0 : 1);
  }
}

/** An alien that comes down to the ship's nose, anywhere across the screen, takes all its lives. */
export function landAliens(tick: SpaceTick): void {
  const { world, config, variables } = tick;
  const ship = world.pool(Ship).first();
  if (!ship || config.ship.roams) return;
  const aliens = world.pool(Alien);
  const { y, size } = aliens.columns;
  const nose = ship.y - ship.size / 2;
  for (let row = 0; row < aliens.count; row++) {
    if (y[row] + size[row] / 2 >= nose && aliens.isAlive(row)) return hurt(tick, ship.row, variables.lives);
  }
}

function hurt({ world, config, variables, effects }: SpaceTick, row: number, lives: number): void {
  const ship = world.pool(Ship).at(row);
  const { shieldTime, shake } = config.ship;
  variables.lives -= lives;
  variables.streak = 0;
  effects.burst('fireball', ship.x, ship.y, { tint: 0xffab3d, scale: 2 });
  effects.burst('debris', ship.x, ship.y, { scale: 1.3, speed: 1.5 });
  effects.burst('shockwave', ship.x, ship.y, { tint: 0x5ff2ff });
  effects.sound(variables.lives > 0 ? 'hurt' : 'blast', { x: ship.x });
  world.camera.shake(shake, 0.45);
  if (variables.lives === 0) return ship.destroy();
  ship.flash();
  ship.blink(shieldTime, 0.1);
  world.timers.start('shield', shieldTime);
}
