import { cos, hypot, sin, TAU, type EntityOf } from 'emberfield/sim';
import { Enemy, Gem, Hero } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';
import { rankOf } from '../stats.ts';

/** The ways that the roaming script weighs, and the ticks between two looks. */
const [WAYS, LOOK_PERIOD] = [12, 10];

export function walk(tick: HordeTick): void {
  const { world, config, input } = tick;
  const hero = world.pool(Hero).first();
  if (!hero) return;
  const { pilot } = config.hero;
  const [x, y] =
    pilot === 'roaming'
      ? roam(tick, hero)
      : pilot === 'still'
        ? [0, 0]
        : [input.axis('left', 'right'), input.axis('up', 'down')];
  const length = hypot(x, y);
  const speed = (config.hero.speed * (1 + rankOf(tick, 'boots') * 0.08)) / Math.max(length, 1);
  [hero.vx, hero.vy] = [x * speed, y * speed];
  hero.show(length > 0 ? 'stride' : 'hero/0');
  if (length > 0) [hero.facingX, hero.facingY] = [x / length, y / length];
  if (x !== 0) hero.flipX = Number(x < 0);
}

/** Takes the way with the fewest enemies and the most gems, clear of walls and of a boss's mark. */
function roam({ world, collisions, config, variables }: HordeTick, hero: EntityOf<typeof Hero>): number[] {
  const gems = world.pool(Gem);
  const { x, y, worth } = gems.columns;
  let best = -Infinity;
  const before = variables.heading;
  for (let way = 0; way < WAYS && world.ticks % LOOK_PERIOD === 0; way++) {
    const angle = (way * TAU) / WAYS;
    const ahead = (distance: number) => ({ x: hero.x + cos(angle) * distance, y: hero.y + sin(angle) * distance });
    const [near, far] = [ahead(32), ahead(90)];
    let score = cos(angle - before) * 0.6 - hypot(far.x - world.width / 2, far.y - world.height / 2) / 400;
    score -=
      collisions.within(Enemy, near.x, near.y, 30).count * 2 + collisions.within(Enemy, far.x, far.y, 40).count * 0.15;
    if (world.tiles.ray(hero, ahead(50))) score -= 100;
    if (world.timers.running('slam'))
      score += Math.min(hypot(far.x - variables.slamX, far.y - variables.slamY), config.boss.slamRadius * 2.5) / 5;
    let pull = 0;
    for (let row = 0; row < gems.count; row++)
      pull += Math.sqrt(worth[row]) / (20 + hypot(x[row] - far.x, y[row] - far.y));
    score += (pull * 400) / (10 + gems.count);
    if (score > best) [best, variables.heading] = [score, angle];
  }
  return [cos(variables.heading), sin(variables.heading)];
}
