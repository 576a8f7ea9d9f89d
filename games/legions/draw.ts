import { cos, sin, type Sketch } from 'emberfield/sim';
import { Company, Hold } from './kinds.ts';
import { badgeOf, sees } from './looks.ts';
import { sideOf, type LegionsTick } from './setup.ts';
import { breedOf } from './systems/companies.ts';
import { YARD } from './systems/holds.ts';
import { isSelected, selectionOf } from './systems/player.ts';

const GOLD = 0xffe9a0;
const [BADGES, WHITE_FLAG] = [['badges/0', 'badges/1', 'badges/2'], 'badges/5'];

/** Each hold's yard, and each company's badge and orders. They keep their size on the screen. */
export function draw(tick: LegionsTick, sketch: Sketch): void {
  const { world, config } = tick;
  const { pixel } = sketch;
  const tints = [config.look.blue, config.look.red, 0xf0ead8];
  for (const { x, y, team, grip, muster, isKeep } of world.pool(Hold)) {
    const tint = tints[team];
    sketch.ring('signs', x, y, YARD, { tint, width: pixel * 1.5, alpha: 0.55 });
    if (grip < 1) sketch.ring('signs', x, y, YARD, { tint: GOLD, width: Math.max(pixel * 4, 8), fill: 1 - grip });
    if (team === sideOf(tick)) sketch.bar('signs', x, y + 85, 90, muster, { tint, height: pixel * 4 });
    if (sketch.team !== undefined && world.fog.at(sketch.team, x, y) === 'unseen')
      sketch.sprite('signs', isKeep ? 'keep' : 'stronghold', x, y, isKeep ? 200 : 132, { tint, alpha: 0.35 });
    sketch.sprite('pins', isKeep ? 'badges/4' : 'badges/3', x, y, pixel * (isKeep ? 15 : 11), { tint });
  }
  for (const company of world.pool(Company)) {
    const [{ x, y, morale }, selected] = [company, isSelected(company, tick.player)];
    if (sketch.team !== undefined && !sees(tick, sketch.team, company)) continue;
    if (selected && company.isMarching) {
      const { goalX, goalY, facing, width } = company;
      const [dx, dy] = [(-sin(facing) * width) / 2, (cos(facing) * width) / 2];
      const ink = { tint: company.quarry ? 0xff8060 : GOLD, width: pixel * 1.5 };
      sketch.line('signs', x, y, goalX, goalY, { ...ink, alpha: 0.3 });
      sketch.line('signs', goalX - dx, goalY - dy, goalX + dx, goalY + dy, ink);
    }
    const badge = badgeOf(tick, company, pixel);
    if (!badge) continue;
    const [{ y: top, size }, sign] = [badge, company.fleeing ? WHITE_FLAG : BADGES[breedOf(company)]];
    sketch.moveWith(company);
    sketch.sprite('signs', sign, x, top, size, { tint: tints[company.team] });
    if (selected) sketch.ring('signs', x, top, size * 0.62, { tint: GOLD, width: pixel * 2 });
    if (morale < 1) sketch.bar('signs', x, top + size * 0.7, size, morale, { tint: GOLD, height: pixel * 3 });
    sketch.moveWith();
  }
}

export type LegionsHud = ReturnType<typeof hud>;

export function hud(tick: LegionsTick) {
  const { world, config, variables } = tick;
  const [side, { number }] = [sideOf(tick), tick.player];
  const done = { orders: variables.orders[number], lines: variables.lines[number], built: variables.built[number] };
  const holds = [...world.pool(Hold)].map(({ x, y, team, isKeep, grip }) => ({ x, y, team, isKeep, grip }));
  const soldiers = [0, 0];
  const companies = world.pool(Company);
  for (let row = 0, { team, strength } = companies.columns; row < companies.count; row++)
    soldiers[team[row]] += strength[row];
  const selection = selectionOf(tick).map(({ x, y, strength, fleeing }) => ({ x, y, strength, fleeing }));
  return {
    ...{ ...done, side, holds, soldiers, selection, winner: variables.winner },
    ...{ slain: [...variables.slain], timber: Math.floor(variables.timber[side]) },
    ...{ seconds: Math.floor(world.time), size: config.company.size, costs: { ...config.works }, width: world.width },
  };
}
