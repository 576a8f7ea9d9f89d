// What each soldier does: walks, strikes, shoots and falls.
import { clamp, cos, hypot } from 'emberfield/sim';
import { ARCHERS, BREEDS, Company, Fallen, PREY, RIDERS, Unit } from '../kinds.ts';
import { apart, widthOf } from '../lines.ts';
import { sees } from '../looks.ts';
import type { LegionsTick } from '../setup.ts';
import { shoot, wound } from './arrows.ts';
import { FIGHT } from './companies.ts';

/** A soldier decides once in this many ticks. Rows take their turns in runs of as many, which keeps them in the cache. */
const TURN = 16;
/** In pixels: how far one goes out of its way for an enemy, and how far its weapon reaches from its middle to the other's. */
const [NOTICE, REACH] = [46, 19];
const POSES = [
  ['spearmen/0', 'spearmen walk', 'spearmen fight'],
  ['archers/0', 'archers walk', 'archers fight'],
  ['riders/0', 'riders walk', 'riders fight'],
]; // written out, because such texts compare faster than made ones

export function march({ world, steering, collisions }: LegionsTick): void {
  // A quarter of them look around at a time, so each does once in its turn.
  if (world.ticks % 4 === 2)
    collisions.nearestEach(Unit, Unit, { into: 'foe', team: 'team', reach: NOTICE, every: TURN / 4 });
  const times = world.pool(Unit).columns.pace;
  steering.obey(Unit, {
    order: 'order',
    post: ['postX', 'postY'],
    target: 'target',
    range: 13,
    speed: 1,
    times,
    lag: 0.25,
    every: 3,
  });
}

export function jostle({ collisions }: LegionsTick): void {
  collisions.separate(Unit, { byMass: true, strength: 0.7 });
  collisions.stopAtWalls(Unit);
}

/** By a company's row: the enemy that its archers shoot at, if any. */
function marksOf(tick: LegionsTick) {
  const companies = tick.world.pool(Company);
  const { breed, quarry, foe, team, fleeing, x, y, strength } = companies.columns;
  return Array.from({ length: companies.count }, (_, row) => {
    if (breed[row] !== ARCHERS || fleeing[row]) return undefined;
    for (const handle of [quarry[row], foe[row]]) {
      const other = companies.rowOf(handle);
      const mark = other >= 0 && { x: x[other], y: y[other], spread: widthOf(strength[other]) / 3 };
      if (mark && apart(mark, { x: x[row], y: y[row] }) < tick.config.arrows.range && sees(tick, team[row], mark))
        return mark;
    }
    return undefined;
  });
}

export function takeTurns(tick: LegionsTick): void {
  const { world, config, variables, random, effects, dt } = tick;
  const [units, companies] = [world.pool(Unit), world.pool(Company)];
  const { x, y, vx, vy, flipX, team, order, breed, pace, postX, postY, foe, target } = units.columns;
  const { fleeing, fighting, facing, deafUntil, isMarching, goalX, goalY, x: middleX, y: middleY } = companies.columns;
  const { companyRows } = variables;
  const { ticks, tiles } = world;
  const [breeds, marks] = [BREEDS.map((name) => config[name]), marksOf(tick)];
  const seconds = TURN * dt;
  const ahead = Array.from(facing.subarray(0, companies.count), cos);
  const left = ahead.map((_, row) => hypot(goalX[row] - middleX[row], goalY[row] - middleY[row]));

  for (let first = (ticks % TURN) * TURN; first < units.count; first += TURN * TURN)
    for (let row = first, end = Math.min(first + TURN, units.count); row < end; row++) {
      const company = companyRows[order[row]];
      const own = breed[row];
      const isWalking = Math.abs(vx[row]) + Math.abs(vy[row]) > 9;
      if (!isWalking && foe[row] === 0 && !marks[company] && units.showing(row) === POSES[own][0]) continue;
      const other = foe[row] === 0 || fleeing[company] || ticks < deafUntil[company] ? -1 : units.rowOf(foe[row]);
      const dx = other < 0 ? Infinity : x[other] - x[row];
      const dy = other < 0 ? Infinity : y[other] - y[row];
      const isAtBlows = dx * dx + dy * dy < REACH * REACH;
      const mark = other < 0 && !isWalking ? marks[company] : undefined;
      // Riders on the move stop for nobody but spearmen.
      const pushesOn = own === RIDERS && isMarching[company] && other >= 0 && PREY[breed[other]] !== RIDERS;
      target[row] = other < 0 || pushesOn || (own === ARCHERS && !isAtBlows) ? 0 : foe[row];
      // Those who are ahead of their company ease off, and stragglers hurry.
      const lag = other < 0 ? hypot(postX[row] - x[row], postY[row] - y[row]) - (left[company] ?? 0) : 0;
      const haste = pushesOn ? 2.2 : fleeing[company] ? 1.2 : clamp(1 + lag / 300, 0.7, 1.3);
      pace[row] = (breeds[own].speed * haste) / Math.sqrt(tiles.costAt(x[row], y[row]));
      flipX[row] = Number((other >= 0 ? dx : mark ? mark.x - x[row] : vx[row] + ahead[company] * 12) < 0);
      const pose = POSES[own][isAtBlows || mark ? 2 : Number(isWalking)];
      if (units.showing(row) !== pose) units.show(row, pose);

      if (mark && random.chance(config.arrows.rate * seconds)) shoot(tick, team[row], x[row], y[row], mark);
      if (!isAtBlows) continue;
      fighting[company] = FIGHT;
      if (!random.chance(seconds)) continue;
      wound(tick, other, breeds[own].blow, own);
      effects.sound('clash', { x: x[row], y: y[row], pitch: random.between(0.8, 1.3) });
      if (!pushesOn) continue;
      vx[other] += (dx / REACH) * config.charge;
      vy[other] += (dy / REACH) * config.charge;
      effects.burst('dust', x[other], y[other]);
    }
}

/** One who was slain lies where it fell, and fades. */
export function fall({ world, variables, random }: LegionsTick, row: number): void {
  const { x, y, team, life, size } = world.pool(Unit).at(row);
  if (life > 0) return;
  variables.slain[team]++;
  world
    .pool(Fallen)
    .add({ x, y, team, size: size * 0.7, alpha: 0.85, flipX: random.below(2), angle: random.between(-0.6, 0.6) });
}

export function fade({ world }: LegionsTick): void {
  const fallen = world.pool(Fallen);
  const { alpha } = fallen.columns;
  if (world.ticks % 60 === 5)
    for (let row = 0; row < fallen.count; row++) if ((alpha[row] -= 0.02) <= 0) fallen.destroy(row);
}
