import { cos, hypot, sin, TAU } from 'emberfield/sim';
import { BOSS, BREEDS } from '../breeds.ts';
import { Enemy, Hero } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';
import { hourOf } from '../stats.ts';

/** The ground that one enemy of a pressing crowd takes, in square pixels. */
const ROOM = 190;
const [RING_WIDTH, TRIES] = [260, 12];

/** Gives a new enemy its breed, and the life that the hour calls for. */
export function breedEnemy(tick: HordeTick, row: number): void {
  const { world, config, random } = tick;
  const enemies = world.pool(Enemy);
  const { breed, radius, pace, fullLife } = enemies.columns;
  const hour = Math.max(hourOf(tick), config.enemies.startAt);
  while (breed[row] === 0 || breed[row] > BREEDS.length) {
    const index = random.below(BREEDS.length);
    if (hour >= BREEDS[index].from && random.below(5) < BREEDS[index].odds) breed[row] = index + 1;
  }
  const own = BREEDS[breed[row] - 1];
  radius[row] = own.radius;
  pace[row] = own.pace * random.between(0.9, 1.1);
  fullLife[row] =
    (breed[row] === BOSS ? config.boss.life : config.enemies.life) *
      own.life *
      (1 + config.enemies.hardening * hour * hour) +
    0.001;
  enemies.show(row, own.sprite, random.next());
}

/** A free place just outside both the view and the crowd, if one turns up. */
export function findGate({ world, random }: HordeTick, beyondCrowd = true): { x: number; y: number } | undefined {
  const { camera, tiles } = world;
  const hero = world.pool(Hero).first() ?? camera;
  const least = Math.max(
    hypot(camera.width, camera.height) / 2,
    beyondCrowd ? Math.sqrt((world.pool(Enemy).count * ROOM) / Math.PI) : 0,
  );
  for (let tried = 0; tried < TRIES; tried++) {
    const [angle, distance] = [random.between(0, TAU), least + random.between(20, RING_WIDTH)];
    const [x, y] = [hero.x + cos(angle) * distance, hero.y + sin(angle) * distance];
    if (x > 0 && y > 0 && x < world.width && y < world.height && !tiles.isSolid(x, y)) return { x, y };
  }
  return undefined;
}

export function summon(tick: HordeTick): void {
  const { world, config, variables, dt } = tick;
  const enemies = world.pool(Enemy);
  const { rate, first, keep, most } = config.spawn;
  const hour = hourOf(tick);
  variables.owed += rate * (first + (1 - first) * hour * hour * hour) * dt;
  const due = Math.floor(variables.owed);
  variables.owed -= due;
  for (let left = Math.min(Math.max(due, keep - enemies.alive), most - enemies.count); left > 0; left--) {
    const gate = findGate(tick) ?? findGate(tick, false);
    if (gate) enemies.spawn(gate.x, gate.y);
  }
}
