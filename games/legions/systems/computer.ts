// The computer's general. It knows where the holds are, and of the enemy only what its own side sees.
import { cos, atan2, sin, type Point } from 'emberfield/sim';
import { ARCHERS, BLUE, Company, Hold, PREY, RED, RIDERS } from '../kinds.ts';
import { apart, cellsAlong, linesFor, widthOf } from '../lines.ts';
import { sees } from '../looks.ts';
import { sideOf, type CompanyEntity, type LegionsTick } from '../setup.ts';
import { attack, breedOf, companiesOf, goalOf, nearestTo, send } from './companies.ts';
import { build, YARD } from './holds.ts';

/** The ticks between two decisions for one side. */
const PERIOD = 120;

export function command(tick: LegionsTick): void {
  const team = { 1: RED, 7: BLUE }[tick.world.ticks % PERIOD];
  const isAlone = tick.players.all.every((player) => sideOf(tick, player) !== team);
  if (team !== undefined && (isAlone || tick.config.computer.helps)) lead(tick, team, isAlone);
}

function lead(tick: LegionsTick, team: number, isAlone: boolean): void {
  const { world, config } = tick;
  const all = companiesOf(tick, team);
  const holds = [...world.pool(Hold)];
  const [home, prize] = [team, 1 - team].map((side) => holds.find((hold) => hold.isKeep && hold.team === side));
  // Its frontier moves out from its keep, and has passed the other one when its patience ends.
  const boldness = 0.36 + (0.64 * world.time) / config.computer.patience;
  const frontier = home && prize && boldness < 1 ? apart(home, prize) * boldness : Infinity;
  const isWithin = (place: Point) => frontier === Infinity || apart(place, home!) < frontier;
  const enemies = companiesOf(tick, 1 - team).filter(
    (enemy) => !enemy.fleeing && isWithin(enemy) && sees(tick, team, enemy),
  );
  const free = new Set(all.filter((own) => (isAlone || !own.isLed) && !own.fleeing && !own.quarry && !own.fighting));
  const attackers = new Map<number, number>();
  for (const { quarry } of all) attackers.set(quarry, (attackers.get(quarry) ?? 0) + 1);
  const isOpen = (enemy: CompanyEntity) => (attackers.get(enemy.handle) ?? 0) < 2;
  function setOn(company: CompanyEntity, enemy: CompanyEntity): void {
    free.delete(company);
    attackers.set(enemy.handle, (attackers.get(enemy.handle) ?? 0) + 1);
    if (breedOf(company) === RIDERS && apart(company, enemy) > widthOf(config.company.size) * 2)
      flank(tick, company, enemy);
    else attack(tick, company, enemy);
  }

  // Those nearest to the front choose first, each the breed that it beats if one is about as near. The rest stand in reserve.
  const reach = 300 + widthOf(config.company.size);
  const front = enemies.filter((enemy) => apart(enemy, world.pool(Company).get(enemy.foe) ?? enemy) < reach);
  const gaps = [...free].map((own) => ({ own, gap: apart(own, nearestTo(own, front) ?? { x: 1e9, y: 0 }) }));
  for (const { own, gap } of gaps.filter((each) => each.gap < reach * 4).sort((a, b) => a.gap - b.gap)) {
    const near = front.filter((enemy) => isOpen(enemy) && apart(own, enemy) < gap + reach);
    const enemy =
      nearestTo(
        own,
        near.filter((each) => breedOf(each) === PREY[breedOf(own)] && apart(own, each) < gap * 1.5),
      ) ?? nearestTo(own, near);
    if (enemy) setOn(own, enemy);
    else if (gap < reach * front.length * 0.5) free.delete(own);
  }

  for (const hold of holds.filter((each) => each.team === team)) {
    for (const enemy of enemies.filter((each) => apart(each, hold) < YARD * 3)) {
      const helper = nearestTo(hold, [...free]);
      if (helper && isOpen(enemy) && (hold.isKeep || apart(helper, hold) < 1500)) setOn(helper, enemy);
    }
    const site = { x: hold.x + (team === RED ? -150 : 150), y: hold.y - 100 + (hold.raised % 3) * 100 };
    if (isAlone && hold.muster > 0.9) build(tick, team, true, cellsAlong(site, hold)[0]);
  }

  // Riders scout what nobody has seen, and take it if nobody holds it.
  const wanted = holds.filter((hold) => hold.team !== team && isWithin(hold));
  const scout = [...free].find((own) => breedOf(own) === RIDERS);
  const unknown =
    scout &&
    nearestTo(
      scout,
      wanted.filter((hold) => hold.team !== 1 - team || world.fog.at(team, hold.x, hold.y) === 'unseen'),
    );
  if (scout && unknown && free.delete(scout)) advance(tick, [scout], unknown);

  const army = [...free];
  if (army.length === 0) return;
  const middle = { x: 0, y: 0 };
  for (const { x, y } of army) [middle.x, middle.y] = [middle.x + x / army.length, middle.y + y / army.length];
  const others = wanted.filter((hold) => hold !== unknown);
  const goal =
    nearestTo(middle, others.length > 0 ? others : wanted) ??
    nearestTo(
      prize ?? middle,
      holds.filter((hold) => hold.team === team),
    );
  if (goal) advance(tick, army, goal);
}

/** Archers march a little behind the rest. Those who are on their way there already keep their orders. */
function advance({ config, steering }: LegionsTick, army: CompanyEntity[], hold: Point): void {
  const ground = widthOf(config.company.size) * Math.sqrt(army.length) * 1.2;
  linesFor(army, config.company.size, { x: hold.x, y: hold.y + YARD / 2 }, undefined, steering).forEach(
    (line, index) => {
      if (apart(goalOf(army[index]), hold) < ground) return;
      const back = breedOf(army[index]) === ARCHERS ? 40 : 0;
      send(army[index], { ...line, x: line.x - cos(line.angle) * back, y: line.y - sin(line.angle) * back });
    },
  );
}

/** Riders first go to a point beside the enemy, heeding nobody, and charge from there. */
function flank({ world, config }: LegionsTick, riders: CompanyEntity, enemy: CompanyEntity): void {
  const toward = atan2(enemy.y - riders.y, enemy.x - riders.x);
  const angle = toward + (cos(toward) > 0 === enemy.y < world.height / 2 ? 1 : -1) * (Math.PI / 2);
  const out = widthOf(config.company.size) * 1.3;
  const point = { x: enemy.x - cos(angle) * out, y: enemy.y - sin(angle) * out };
  send(riders, { ...point, angle, width: riders.width }, enemy.handle);
  riders.deafUntil =
    world.ticks + Math.min(apart(riders, point) / Math.max(config.riders.speed, 1), 12) * world.tickRate;
}
