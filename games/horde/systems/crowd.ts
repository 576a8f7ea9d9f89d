import { Enemy, Hero } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';

export function jostle({ collisions }: HordeTick): void {
  collisions.separate(Enemy, { byMass: true, strength: 0.8 });
}

export function chase({ world, config, steering }: HordeTick): void {
  const hero = world.pool(Hero).first();
  const { speed, crowding } = config.enemies;
  if (hero)
    steering.seek(Enemy, hero, {
      speed,
      times: world.pool(Enemy).columns.pace,
      flow: 'hero',
      cell: crowding,
      lag: 0.25,
    });
}

export function stopAtWalls({ world, collisions }: HordeTick): void {
  world.pool(Hero).keepInside(world);
  collisions.stopAtWalls(Hero);
  collisions.stopAtWalls(Enemy);
}
