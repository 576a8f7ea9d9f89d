// A company's life: it is raised, counted, sent about, and may break.
import { atan2, clamp, cos, formUp, sin, type BattleLine, type Point } from 'emberfield/sim';
import { ARCHERS, BREEDS, Company, Hold, MOST_COMPANIES, RIDERS, Unit } from '../kinds.ts';
import { apart, RIDER_SPACING, SPACING, widthOf } from '../lines.ts';
import { sees } from '../looks.ts';
import type { CompanyEntity, LegionsTick } from '../setup.ts';

/** The ticks between two counts. */
const CENSUS = 12;
/** For this many counts after a blow or a loss, a company is in a fight. */
export const FIGHT = 8;
/** So many soldiers learn their posts in one tick, so that an order to a host causes no spike. */
const FORMED_IN_TICK = 1200;
/** A broken company with less than this share of its soldiers goes home for good. */
const REMNANT = 0.25;

export const breedOf = (company: CompanyEntity) => BREEDS.indexOf(company.breed);
export const goalOf = ({ goalX, goalY }: CompanyEntity): Point => ({ x: goalX, y: goalY });

const spacingOf = (breed: number) => (breed === RIDERS ? RIDER_SPACING : SPACING);

export const companiesOf = ({ world }: LegionsTick, team: number) =>
  [...world.pool(Company)].filter((each) => each.team === team);
export const nearestTo = <Thing extends Point>(place: Point, things: readonly Thing[]): Thing | undefined =>
  things.reduce<Thing | undefined>(
    (best, each) => (best && apart(best, place) <= apart(each, place) ? best : each),
    undefined,
  );

export function raiseCompany({ world, config, random }: LegionsTick, row: number): void {
  const [companies, units] = [world.pool(Company), world.pool(Unit)];
  const company = companies.at(row);
  const { x, y, team, angle } = company;
  const taken = new Set([...companies].map((other) => (other.row === row ? -1 : other.number)));
  for (company.number = 0; taken.has(company.number);) company.number++;
  const breed = breedOf(company);
  const strength = Math.round(config.company.size * (breed === RIDERS ? 0.6 : 1));
  Object.assign(company, { strength, keys: ((1 << breed) | 0b1000) * 0x101, angle: 0 });
  send(company, { x, y, angle, width: widthOf(config.company.size) });
  const spacing = spacingOf(breed);
  const [files, order] = [Math.round(company.width / spacing), company.number];
  for (let soldier = 0; soldier < strength; soldier++) {
    const ahead = ((strength / files - 1) / 2 - Math.floor(soldier / files) + random.between(-0.2, 0.2)) * spacing;
    const side = ((soldier % files) - (files - 1) / 2 + random.between(-0.2, 0.2)) * spacing;
    const [postX, postY] = [x + cos(angle) * ahead - sin(angle) * side, y + sin(angle) * ahead + cos(angle) * side];
    const unit = units.add({ x: postX, y: postY, postX, postY, team, breed, order, flipX: Number(cos(angle) < 0) });
    if (unit && breed === RIDERS) unit.size = 31;
    unit?.show(`${company.breed}/0`);
  }
}

export function send(company: CompanyEntity, { x, y, angle, width }: BattleLine, quarry = 0): void {
  Object.assign(company, { goalX: x, goalY: y, facing: angle, width, quarry, isUnformed: 1, isMarching: 1 });
}

/** Archers stop within range, riders go through to the far side, and spearmen into the middle. */
export function attack({ config }: LegionsTick, company: CompanyEntity, quarry: CompanyEntity): void {
  const [angle, breed] = [atan2(quarry.y - company.y, quarry.x - company.x), breedOf(company)];
  const standOff = Math.min(config.arrows.range * 0.85, apart(company, quarry));
  const beyond = breed === ARCHERS ? -standOff : breed === RIDERS ? widthOf(quarry.strength) / 3 : 0;
  const goal = { x: quarry.x + cos(angle) * beyond, y: quarry.y + sin(angle) * beyond };
  if (company.quarry === quarry.handle && apart(goal, goalOf(company)) < company.width / 3) return;
  send(company, { ...goal, angle, width: widthOf(company.strength) }, quarry.handle);
}

/** Finds each company's middle and strength. Losses shake it. */
export function countCompanies({ world, config, variables, collisions, dt }: LegionsTick): void {
  const [companies, units] = [world.pool(Company), world.pool(Unit)];
  for (let row = 0; row < companies.count; row++) variables.companyRows[companies.columns.number[row]] = row;
  if (world.ticks % CENSUS !== 0) return;
  const [counts, xs, ys] = [0, 0, 0].map(() => new Float64Array(MOST_COMPANIES));
  const { order, x, y } = units.columns;
  for (let row = 0, end = units.count; row < end; row++) {
    counts[order[row]]++;
    xs[order[row]] += x[row];
    ys[order[row]] += y[row];
  }
  for (const company of companies) {
    const { number, strength, morale } = company;
    const lost = (strength - counts[number]) / strength;
    company.strength = counts[number];
    company.fighting = lost > 0 ? FIGHT : Math.max(company.fighting - 1, 0);
    const rallied = company.fighting ? 0 : config.company.rally * dt * CENSUS;
    company.morale = clamp(morale - lost * config.company.shock + rallied, 0, 1);
    company.vx = (xs[number] / counts[number] - company.x) / (CENSUS * dt) || 0;
    company.vy = (ys[number] / counts[number] - company.y) / (CENSUS * dt) || 0;
    if (counts[number] === 0) company.destroy();
  }
  collisions.nearestEach(Company, Company, { into: 'foe', team: 'team' });
}

/** What a company does by itself: it flees and rallies, follows its quarry, and falls on an enemy that comes near. */
export function leadCompanies(tick: LegionsTick): void {
  const { world, config, effects } = tick;
  const companies = world.pool(Company);
  for (let row = world.ticks % 30; row < companies.count; row += 30) {
    if (!companies.isAlive(row)) continue;
    const company = companies.at(row);
    const { x, y, team, morale, strength } = company;
    if (apart(company, goalOf(company)) < 50) company.isMarching = 0;
    if (morale === 0 && !company.fleeing) {
      const holds = [...world.pool(Hold)].filter(
        (hold) => hold.team === team && (hold.isKeep || apart(hold, company) > 700),
      );
      const home = nearestTo(company, holds) ?? company;
      send(company, { x: home.x, y: home.y + 230, angle: company.facing, width: widthOf(strength) });
      company.fleeing = 1;
      effects.text('cry', x, y - 90, 'Broken!');
      effects.sound('rout', { x, y });
    } else if (company.fleeing && morale > 0.6) {
      company.fleeing = 0;
      if (strength < config.company.size * REMNANT) company.destroy();
    }
    if (company.fleeing || world.ticks < company.deafUntil) continue;

    const [quarry, foe] = [companies.get(company.quarry), companies.get(company.foe)];
    const isShotAt = company.fighting && foe?.breed === 'archers';
    const alert = isShotAt ? config.arrows.range : config.company.alert + widthOf(strength);
    const reach = breedOf(company) === ARCHERS ? 0 : alert;
    if (quarry && !quarry.fleeing && sees(tick, team, quarry)) attack(tick, company, quarry);
    else if (foe && !foe.fleeing && apart(company, foe) < reach && (company.fighting || !company.isMarching))
      attack(tick, company, foe);
    else company.quarry = 0;
  }
}

export function disband({ world }: LegionsTick, own: number): void {
  const number = world.pool(Company).columns.number[own];
  const units = world.pool(Unit);
  const { order, life } = units.columns;
  for (let row = 0; row < units.count; row++) if (order[row] === number && life[row] > 0) units.destroy(row);
}

export function formCompanies(tick: LegionsTick): void {
  const companies = tick.world.pool(Company);
  const { isUnformed, number, goalX, goalY, facing, width, breed, strength } = companies.columns;
  const lines = [];
  for (let row = 0, soldiers = 0; row < companies.count && soldiers < FORMED_IN_TICK; row++) {
    if (!isUnformed[row]) continue;
    [isUnformed[row], soldiers] = [0, soldiers + strength[row]];
    const spacing = spacingOf(breed[row]);
    lines.push({ order: number[row], x: goalX[row], y: goalY[row], angle: facing[row], width: width[row], spacing });
  }
  if (lines.length > 0) formUp(tick, Unit, { order: 'order', post: ['postX', 'postY'], lines });
}
