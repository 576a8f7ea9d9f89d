// What the player asks for. The view turns clicks and taps into these commands.
import type { Point } from 'emberfield/sim';
import { BLUE, RED, Unit } from '../kinds.ts';
import { apart, cellsAlong, linesFor } from '../lines.ts';
import { sees } from '../looks.ts';
import { GROUPS, type CompanyEntity, type LegionsTick } from '../setup.ts';
import { attack, companiesOf, send } from './companies.ts';
import { build } from './holds.ts';

/** After an order to move, a company has this many ticks to get clear of a fight. */
const WITHDRAWAL = 180;

/** A click, or with `to` a drag. `slack` is how far a click may miss, in world pixels. */
export interface Pointing {
  from: Point;
  to?: Point;
  slack?: number;
}

export const selectionOf = (tick: LegionsTick) => companiesOf(tick, BLUE).filter(({ selected }) => selected);

function companyAt(tick: LegionsTick, team: number, { from, slack = 0 }: Pointing): CompanyEntity | undefined {
  const row = tick.collisions.nearest(Unit, from.x, from.y, slack + 12, { team: 'team', is: team });
  if (row < 0 || !sees(tick, BLUE, from)) return undefined;
  return companiesOf(tick, team).find(({ number }) => number === tick.world.pool(Unit).columns.order[row]);
}

function choose(tick: LegionsTick, isChosen: (company: CompanyEntity) => unknown): void {
  const chosen = new Uint8Array(256);
  for (const company of companiesOf(tick, BLUE)) chosen[company.number] = company.selected = isChosen(company) ? 1 : 0;
  const units = tick.world.pool(Unit);
  const { selected, order } = units.columns;
  for (let row = 0; row < units.count; row++) selected[row] = chosen[order[row]];
  if (chosen.includes(1)) tick.effects.sound('select');
}

/** With `alike`, a click takes all of that breed within so many pixels. */
export function select(tick: LegionsTick, given: Pointing & { adds?: boolean; alike?: number }): void {
  const { from, to, adds, alike } = given;
  const clicked = to ? undefined : companyAt(tick, BLUE, given);
  const numbers = new Set(clicked && [clicked.number]);
  if (to) {
    const { count, rows } = tick.collisions.inside(Unit, { left: from.x, top: from.y, right: to.x, bottom: to.y });
    for (let at = 0, { order } = tick.world.pool(Unit).columns; at < count; at++) numbers.add(order[rows[at]]);
  }
  const isAlike = (company: CompanyEntity) => company.breed === clicked?.breed && apart(company, from) < (alike ?? 0);
  choose(tick, (company) => numbers.has(company.number) || isAlike(company) || (adds && company.selected));
}

export function order(tick: LegionsTick, given: Pointing): void {
  const { world, config, variables, effects } = tick;
  const companies = selectionOf(tick).filter(({ fleeing }) => !fleeing);
  const enemy = given.to ? undefined : companyAt(tick, RED, given);
  if (companies.length === 0) return;
  const lines = linesFor(companies, config.company.size, given.from, given.to);
  const closest = companies.toSorted((a, b) => apart(a, given.from) - apart(b, given.from)).slice(0, 4);
  companies.forEach((company, index) => {
    Object.assign(company, { isLed: 1, deafUntil: !enemy && company.fighting ? world.ticks + WITHDRAWAL : 0 });
    if (enemy && closest.includes(company)) attack(tick, company, enemy);
    else send(company, lines[index]);
  });
  variables.orders++;
  if (given.to) variables.lines++;
  effects.sound(enemy ? 'charge' : 'march');
}

/** A finger has one button: it selects its own, lets go of those, and anywhere else gives the order. */
export function tap(tick: LegionsTick, given: Pointing): void {
  const own = companyAt(tick, BLUE, given);
  if (own) choose(tick, ({ number }) => number === own.number && !own.selected);
  else order(tick, given);
}

export function erect(tick: LegionsTick, { isTower, from, to = from }: Pointing & { isTower: boolean }): void {
  const refusals = cellsAlong(isTower ? to : from, to).map((cell) => ({
    ...cell,
    why: build(tick, BLUE, isTower, cell),
  }));
  const refused = refusals.findLast(({ why }) => why);
  if (refused) tick.effects.emit('refused', refused.why);
  if (refusals.some(({ why }) => !why)) tick.variables.built++;
}

export function obeyKeys(tick: LegionsTick): void {
  GROUPS.forEach((action, key) => {
    if (!tick.input.pressed(action)) return;
    if (!tick.input.down('keep')) return choose(tick, ({ keys }) => keys & (1 << key));
    for (const company of companiesOf(tick, BLUE))
      company.keys = (company.keys & ~(1 << key)) | (company.selected << key);
  });
}
