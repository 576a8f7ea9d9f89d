// Strongholds and keeps, and the towers and palisades that the sides build.
import { atan2, type Point } from 'emberfield/sim';
import { BLUE, BREEDS, Company, Hold, NOBODY, RED, Unit, Work } from '../kinds.ts';
import { apart, TILE, widthOf } from '../lines.ts';
import { sees } from '../looks.ts';
import { signal, type LegionsTick } from '../setup.ts';
import { shoot } from './arrows.ts';
import { companiesOf, nearestTo, send } from './companies.ts';

/** Soldiers within this many pixels of a hold fight for it. */
export const YARD = 190;
/** Holds and works act once in this many ticks. */
const PERIOD = 15;

function guard(tick: LegionsTick, { x, y, team }: Point & { team: number }): void {
  const { config, random, dt } = tick;
  const foe = nearestTo({ x, y }, companiesOf(tick, 1 - team));
  if (!foe || apart(foe, { x, y }) > config.arrows.range * 1.15) return;
  const mark = { x: foe.x, y: foe.y, spread: widthOf(foe.strength) / 3 };
  for (let shots = config.works.shots * PERIOD * dt; random.chance(shots); shots--) shoot(tick, team, x, y - 45, mark);
}

export function keepHolds(tick: LegionsTick): void {
  const { world, config, collisions, variables, effects, states } = tick;
  const [holds, seconds] = [world.pool(Hold), PERIOD * tick.dt];
  for (let row = world.ticks % PERIOD; row < holds.count; row += PERIOD) {
    const hold = holds.at(row);
    const { x, y, team, isKeep } = hold;
    const present = [BLUE, RED].map((is) => collisions.within(Unit, x, y, YARD, { team: 'team', is }).count);
    const stronger = present[BLUE] > present[RED] ? BLUE : RED;
    const isFalling = stronger !== team && present[stronger] >= present[1 - stronger] * 2 + 8;
    hold.grip = Math.min(
      hold.grip + ((isFalling ? -1 : 0.5) * seconds) / config.holds[isKeep ? 'siege' : 'capture'],
      1,
    );
    if (hold.grip <= 0) {
      Object.assign(hold, { team: stronger, grip: 1, muster: 0.5 });
      signal(tick, stronger, 'taken', 'lost');
      effects.burst('cheer', x, y - 40, { tint: stronger === BLUE ? config.look.blue : config.look.red });
      if (isKeep) variables.winner = stronger;
      if (isKeep) return states.push('over');
    }
    if (team === NOBODY) continue;
    if (isKeep) guard(tick, hold);
    variables.timber[team] += config.holds.timber * seconds;
    hold.muster = Math.min(hold.muster + seconds / config.holds.muster, 1);
    if (hold.muster < 1 || present[1 - team] > 0 || companiesOf(tick, team).length >= config.company.most) continue;
    hold.muster = 0;
    const company = world
      .pool(Company)
      .add({ x, y: y + 200, team, breed: BREEDS[(hold.raised + row) % 3], angle: Math.PI / 2 });
    const side = team === BLUE ? 1 : -1;
    const place = { x: x + side * (260 + (hold.raised % 2) * 150), y: y + ((hold.raised++ % 3) - 1) * 270 };
    if (company) send(company, { ...place, angle: atan2(0, side), width: company.width });
    signal(tick, team, 'horn');
  }
}

/** Makes the cells under a building solid, so many to each side of it, or with no `tile` clears them. */
function found({ world: { tiles } }: LegionsTick, { x, y }: Point, cells: number, tile?: string): void {
  for (let across = 0.5 - cells; tiles.columns > 0 && across < cells; across++)
    for (const down of cells < 1 ? [0] : [-0.5, 0.5]) tiles.set('works', x / TILE + across, y / TILE + down, tile);
}

export const foundHold = (tile?: string) => (tick: LegionsTick, row: number) => {
  const hold = tick.world.pool(Hold).at(row);
  found(tick, hold, 1 + hold.isKeep, tile);
};

export function raiseWork(tick: LegionsTick, row: number): void {
  const work = tick.world.pool(Work).at(row);
  found(tick, work, 0.5, 'footing');
  if (work.isTower) Object.assign(work, { sight: 640, size: 60 }).show('tower');
}

export function razeWork(tick: LegionsTick, row: number): void {
  const { x, y } = tick.world.pool(Work).at(row);
  found(tick, { x, y }, 0.5);
  tick.effects.burst('dust', x, y, { scale: 4 });
  tick.effects.sound('timber', { x, y, pitch: 0.6 });
}

export function keepWorks(tick: LegionsTick): void {
  const { world, config, collisions, dt } = tick;
  const works = world.pool(Work);
  for (let row = world.ticks % PERIOD; row < works.count; row += PERIOD) {
    const work = works.at(row);
    const hackers = collisions.within(Unit, work.x, work.y, TILE, { team: 'team', not: work.team }).count;
    work.life -= Math.min(hackers, 20) * config.works.hacking * PERIOD * dt;
    if (work.life <= 0) work.destroy();
    else if (work.isTower) guard(tick, work);
  }
}

/** Builds in the middle of a cell, or returns why not. */
export function build(tick: LegionsTick, team: number, isTower: boolean, { x, y }: Point): string | undefined {
  const { world, config, collisions, steering, variables, effects } = tick;
  const cost = isTower ? config.works.tower : config.works.palisade;
  const [keep, ...holds] = [...world.pool(Hold)];
  if (variables.timber[team] < cost) return 'Too little timber';
  if (x < 0 || y < 0 || x > world.width || y > world.height || !sees(tick, team, { x, y })) return 'Out of sight';
  const corners = [-20, 20].flatMap((across) => [-20, 20].map((down) => world.tiles.isSolid(x + across, y + down)));
  if (corners.includes(true)) return 'No ground to build on';
  if (collisions.nearest(Unit, x, y, 150, { team: 'team', not: team }) >= 0) return 'The enemy is too near';
  const gateOf = (hold: Point) => ({ x: hold.x, y: hold.y + YARD * 0.7 });
  if (!holds.every((hold) => steering.canReach(gateOf(keep), gateOf(hold), { closing: { x, y } })))
    return 'That would close the last way';
  if (!world.pool(Work).add({ x, y, team, isTower: Number(isTower) })) return 'No room for more';
  variables.timber[team] -= cost;
  effects.burst('dust', x, y, { scale: 2 });
  effects.sound('timber', { x, y });
  return undefined;
}
