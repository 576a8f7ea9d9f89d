// What a player asks for. The view turns clicks and taps into these commands.
import type { Point, Seat } from 'emberfield/sim';
import { Company, Unit } from '../kinds.ts';
import { apart, cellsAlong, linesFor } from '../lines.ts';
import { badgeOf, sees } from '../looks.ts';
import { FIXED_GROUPS, GROUPS, sideOf, type CompanyEntity, type LegionsTick } from '../setup.ts';
import { attack, companiesOf, send } from './companies.ts';
import { build } from './holds.ts';

/** After an order to move, a company has this many ticks to get clear of a fight. */
const WITHDRAWAL = 180;

/** A click, or with `to` a drag. `slack` is how far a click may miss, and `pixel` one of the screen's, in world pixels. */
export interface Pointing {
  from: Point;
  to?: Point;
  slack?: number;
  pixel?: number;
}

export const POINTING = { from: 'point', 'to?': 'point', 'slack?': 'number', 'pixel?': 'number' } as const;

export const isSelected = ({ selected }: CompanyEntity, { number }: Seat) => (selected >> number) & 1;
export const selectionOf = (tick: LegionsTick) =>
  companiesOf(tick, sideOf(tick)).filter((each) => isSelected(each, tick.player));

/** A badge lies over all soldiers. Only the player's own gives way, to the enemy under it, so that an attack in a fight is never lost. */
function companyAt(tick: LegionsTick, team: number, { from, slack = 0, pixel }: Pointing): CompanyEntity | undefined {
  const badged = [...tick.world.pool(Company)].findLast((company) => {
    const badge = pixel && badgeOf(tick, company, pixel);
    return badge && apart(badge, from) <= Math.max(badge.size / 2, slack) && sees(tick, sideOf(tick), company);
  });
  if (badged?.team === team) return badged;
  if (badged && team === sideOf(tick)) return undefined;
  const row = tick.collisions.nearest(Unit, from.x, from.y, slack + 12, { team: 'team', is: team });
  if (row < 0 || !sees(tick, sideOf(tick), from)) return undefined;
  return companiesOf(tick, team).find(({ number }) => number === tick.world.pool(Unit).columns.order[row]);
}

function choose(tick: LegionsTick, isChosen: (company: CompanyEntity) => unknown, player = tick.player): void {
  const [chosen, bit] = [new Uint8Array(256), 1 << player.number];
  for (const company of tick.world.pool(Company)) {
    const own = company.team === sideOf(tick, player) && isChosen(company) ? bit : 0;
    chosen[company.number] = company.selected = (company.selected & ~bit) | own;
  }
  const units = tick.world.pool(Unit);
  const { selected, order } = units.columns;
  for (let row = 0; row < units.count; row++) selected[row] = chosen[order[row]];
  if (chosen.some((bits) => bits & bit)) tick.effects.sound('select', { player: player.number });
}

/** With `alike`, a click takes all of that breed within so many pixels. */
export function select(tick: LegionsTick, given: Pointing & { adds?: boolean; alike?: number }): void {
  const { from, to, adds, alike } = given;
  const clicked = to ? undefined : companyAt(tick, sideOf(tick), given);
  const numbers = new Set(clicked && [clicked.number]);
  if (to) {
    const { count, rows } = tick.collisions.inside(Unit, { left: from.x, top: from.y, right: to.x, bottom: to.y });
    for (let at = 0, { order } = tick.world.pool(Unit).columns; at < count; at++) numbers.add(order[rows[at]]);
  }
  const isAlike = (company: CompanyEntity) => company.breed === clicked?.breed && apart(company, from) < (alike ?? 0);
  const isKept = (company: CompanyEntity) => adds && isSelected(company, tick.player);
  choose(tick, (company) => numbers.has(company.number) || isAlike(company) || isKept(company));
}

export function order(tick: LegionsTick, given: Pointing): void {
  const { world, config, variables, effects, player } = tick;
  obeyKeys(tick); // commands run before systems, and a key of this same tick came first
  const companies = selectionOf(tick).filter(({ fleeing }) => !fleeing);
  const enemy = given.to ? undefined : companyAt(tick, 1 - sideOf(tick), given);
  if (companies.length === 0) return;
  const lines = linesFor(companies, config.company.size, given.from, given.to, tick.steering);
  const closest = companies.toSorted((a, b) => apart(a, given.from) - apart(b, given.from)).slice(0, 4);
  companies.forEach((company, index) => {
    Object.assign(company, { isLed: 1, deafUntil: !enemy && company.fighting ? world.ticks + WITHDRAWAL : 0 });
    if (enemy && closest.includes(company)) attack(tick, company, enemy);
    else send(company, lines[index]);
  });
  variables.orders[player.number]++;
  if (given.to) variables.lines[player.number]++;
  effects.sound(enemy ? 'charge' : 'march', { player: player.number });
}

/** A finger has one button. A tap on one of the player's companies selects it or lets it go, and a tap anywhere else gives the order. */
export function tap(tick: LegionsTick, given: Pointing): void {
  const own = companyAt(tick, sideOf(tick), given);
  if (own) choose(tick, ({ number }) => number === own.number && !isSelected(own, tick.player));
  else order(tick, given);
}

export function erect(tick: LegionsTick, { isTower, from, to = from }: Pointing & { isTower: boolean }): void {
  const refusals = cellsAlong(isTower ? to : from, to).map((cell) => build(tick, sideOf(tick), isTower, cell));
  if (refusals.some(Boolean)) tick.effects.emit(`refused ${tick.player.number}`, refusals.findLast(Boolean));
  if (refusals.includes(undefined)) tick.variables.built[tick.player.number]++;
}

/** Sides change only in the pause. A player then lets go of companies that are no longer theirs. */
export function releaseFoes(tick: LegionsTick): void {
  for (const player of tick.players.all)
    if (companiesOf(tick, 1 - sideOf(tick, player)).some((foe) => isSelected(foe, player)))
      choose(tick, () => false, player);
}

export function obeyKeys(tick: LegionsTick): void {
  for (const player of tick.players.all)
    GROUPS.forEach((action, key) => {
      const bit = 1 << (player.number * 8 + key);
      if (!player.input.pressed(action)) return;
      const shift = player.input.down('keep');
      if (!shift || key < FIXED_GROUPS)
        return choose(tick, (each) => each.keys & bit || (shift && isSelected(each, player)), player);
      for (const company of companiesOf(tick, sideOf(tick, player)))
        company.keys = (company.keys & ~bit) | (isSelected(company, player) * bit);
    });
}
