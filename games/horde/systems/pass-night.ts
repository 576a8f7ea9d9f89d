import { log, pow } from 'emberfield/sim';
import { Brazier, Enemy, Hero, Lamp } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';
import { fullLifeOf, hourOf } from '../stats.ts';
import { LAST_RANK, placeOf } from '../upgrades.ts';

/** The camera's zoom up to this many enemies. It reaches its widest at the second count. */
const [CLOSEST, FEW, HOST] = [1.7, 150, 100_000];

function zoomFor({ world, config }: HordeTick): number {
  const share = Math.min(log(Math.max(world.pool(Enemy).count, FEW) / FEW) / log(HOST / FEW), 1);
  return CLOSEST * pow(config.look.widest / CLOSEST, share * share);
}

export function beginNight(tick: HordeTick): void {
  const { world, config, variables } = tick;
  const hero = world.pool(Hero).first();
  variables.ranks.fill(config.hero.armed ? LAST_RANK : 0);
  variables.ranks[placeOf('bolts')] ||= 1;
  world.camera.zoom = zoomFor(tick);
  if (!hero) return;
  hero.life = fullLifeOf(tick);
  world.camera.jumpTo(hero.x, hero.y);
  world.camera.follow(hero.handle, { lag: 0.12 });
}

export function lightBrazier({ world }: HordeTick, row: number): void {
  const { x, y, handle } = world.pool(Brazier).at(row);
  world.pool(Lamp).add({ x, y, parent: handle });
}

/** Widens the view as the crowd grows, and ends the game at dawn or at the hero's fall. */
export function passNight(tick: HordeTick): void {
  const { world, config, variables, states, profile, dt } = tick;
  world.camera.zoom += (zoomFor(tick) - world.camera.zoom) * dt;
  const life = world.pool(Hero).first()?.life ?? 0;
  variables.won = life > 0 && hourOf(tick) === 1 && !config.hero.immortal;
  if (variables.won || life <= 0) states.push('over');
  profile.level('won', Number(variables.won));
  profile.level('level', variables.level);
  profile.level('life', life);
}
