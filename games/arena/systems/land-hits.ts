import { hypot } from 'emberfield/sim';
import { Fighter, Fireball } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';
import { placeAtContact } from './fly-fireballs.ts';
import { walkingSpeed } from './steer-fighters.ts';

/** Each fireball hits the first fighter on its way that is not its caster. */
export function landHits(tick: ArenaTick): void {
  const { world, collisions } = tick;
  const fighters = world.pool(Fighter);
  const fireballs = world.pool(Fireball);
  const { owner } = fireballs.columns;
  const { count, a, b, time } = collisions.contacts(Fireball, Fighter);
  for (let contact = 0; contact < count; contact++) {
    const fireball = a[contact];
    const victim = b[contact];
    if (!fireballs.isAlive(fireball) || !fighters.isAlive(victim) || fighters.handle(victim) === owner[fireball])
      continue;
    fireballs.destroy(fireball);
    const met = placeAtContact(tick, fireball, time[contact]);
    hurt(tick, victim, met.x, met.y);
    reward(tick, fighters.rowOf(owner[fireball]), !fighters.isAlive(victim));
  }
}

function hurt(
  { world, config, effects, profile, players }: ArenaTick,
  row: number,
  fromX: number,
  fromY: number,
): void {
  const fighters = world.pool(Fighter);
  const { x, y, radius, tint, human, knockX, knockY, slowLeft } = fighters.columns;
  effects.burst('hit', x[row], y[row], {
    tint: tint[row],
    scale: radius[row],
    speed: walkingSpeed(config, radius[row]),
  });
  if (human[row] && players.all.length === 1) world.camera.shake(config.hit.shake);

  radius[row] = Math.max(0, radius[row] - config.hit.damage);
  const isDead = radius[row] < config.fighter.deadBelow;
  profile.count(isDead ? 'knockouts' : 'hits');
  const pitch = Math.sqrt(config.fighter.radius / Math.max(radius[row], config.fighter.deadBelow)); // smaller is higher
  effects.sound(isDead ? 'fall' : human[row] ? 'hurt' : 'hit', { x: x[row], y: y[row], pitch: isDead ? 1 : pitch });
  if (isDead) return fighters.destroy(row);
  fighters.flash(row);
  const distance = hypot(x[row] - fromX, y[row] - fromY);
  const speed = radius[row] * config.knockback.speed;
  knockX[row] = distance > 0 ? ((x[row] - fromX) / distance) * speed : speed;
  knockY[row] = distance > 0 ? ((y[row] - fromY) / distance) * speed : 0;
  slowLeft[row] = config.hit.slowTime;
}

/** `caster` is −1 when it has fallen since. */
function reward({ world, config, variables }: ArenaTick, caster: number, isKnockout: boolean): void {
  if (caster < 0) return;
  const { radius, human, seat } = world.pool(Fighter).columns;
  radius[caster] = Math.max(radius[caster], Math.min(radius[caster] + config.hit.heal, config.fighter.largest));
  if (!human[caster]) return;
  variables.hits[seat[caster]]++;
  if (isKnockout) variables.knockouts[seat[caster]]++;
}
