// Hearths and their warmth, and fire.
import { cos, sin } from 'emberfield/sim';
import { calendarOf, YEAR_DAYS, type Calendar } from '../calendar.ts';
import { Chore, House, type HouseEntity } from '../kinds.ts';
import { doorOf } from '../plots.ts';
import { projection, Sparks, tell, Traces, turnOf, Warmth, type HomesteadTick } from '../setup.ts';
import { callFor, NEEDED, URGENT } from './chores.ts';

/** Wood is fetched for a hearth that has less than this, from so many days before the winter. */
const LOW_LOGS = 3;
const STOCKING_DAYS = 2;
/** From a house's middle to the top of its chimney, along the ground and up. */
const CHIMNEY = { x: -12, y: 5, height: 61 };
/** What a blaze adds to the sparks downwind in a second, and the seconds in which those are gone. */
const SPARKS = 1.1;
const SPARKS_LIFE = 20;

/** Each house has a turn once in a second. */
export function keepHouses(tick: HomesteadTick): void {
  const calendar = calendarOf(tick);
  const houses = tick.world.pool(House);
  const [first, end] = turnOf(tick, houses.count, 1);
  for (let row = first; row < end; row++) {
    const house = houses.at(row);
    house.isFull = Number(house.dwellers >= tick.config.hearths.beds);
    keepHearth(tick, house, calendar);
    burn(tick, house, calendar);
    const glows = house.dwellers > 0 && calendar.daylight < 0.7;
    house.show(`house/${(calendar.snow > 0.5 ? 2 : 0) + Number(glows)}`);
  }
}

function keepHearth(tick: HomesteadTick, house: HouseEntity, { outside, daysToWinter, wind }: Calendar): void {
  const { world, config, effects, random } = tick;
  const { below, log, heat } = config.hearths;
  if (house.dwellers > 0 && house.logs < LOW_LOGS && daysToWinter < STOCKING_DAYS)
    callFor(tick, house, 'stoke', NEEDED);
  house.isLit = Number(house.dwellers > 0 && house.logs > 0 && outside < below);
  if (!house.isLit) return;
  house.logs = Math.max(house.logs - 1 / log, 0);
  world.use(Warmth).stamp(heat, { ...doorOf(house), radius: 20 });
  const top = projection.above({ x: house.x + CHIMNEY.x, y: house.y + CHIMNEY.y }, CHIMNEY.height);
  effects.burst('smoke', top.x, top.y, { angle: wind });
  if (random.chance(1 / (config.fire.years * YEAR_DAYS * config.year.day))) ignite(tick, house);
}

export function ignite(tick: HomesteadTick, house: HouseEntity): void {
  if (house.fire > 0) return;
  house.fire = 0.1;
  tell(tick, 'A house is on fire!', house);
  tick.effects.sound('alarm', { x: house.x, y: house.y });
}

function burn(tick: HomesteadTick, house: HouseEntity, { wind }: Calendar): void {
  const { world, config, effects, variables } = tick;
  const sparks = world.use(Sparks);
  if (house.damp > 0) house.damp--;
  else if (sparks.at(house) >= 1) ignite(tick, house);
  if (house.fire === 0) return;

  const { x, y } = house;
  house.fire = Math.min(house.fire + 1 / config.fire.growth, 1);
  const to = { x: x + cos(wind) * config.fire.wind, y: y + sin(wind) * config.fire.wind };
  sparks.stamp(SPARKS * house.fire, { from: { x, y }, to, radius: 46 });
  variables.sparksUntil = world.time + SPARKS_LIFE;
  const roof = projection.above(house, 34);
  effects.burst('smoke', roof.x, roof.y, { angle: wind, scale: 3, speed: 3, tint: 0x504848 });
  effects.sound('crackle', roof);
  // A fire comes before the wood that it may be waiting for.
  if (world.pool(Chore).get(house.chore)?.job === 'stoke') world.pool(Chore).get(house.chore)!.destroy();
  callFor(tick, house, 'douse', URGENT);
  if ((house.whole -= house.fire / config.fire.ruin) > 0) return;
  world.use(Traces).all.add('traces/1', house, { size: 130 });
  tell(tick, 'A house has burnt down.', house);
  house.destroy();
}

export function throwEmbers({ world, effects }: HomesteadTick): void {
  if (world.ticks % 5 > 0) return;
  const houses = world.pool(House);
  const { fire } = houses.columns;
  for (let row = 0; row < houses.count; row++) {
    if (fire[row] === 0) continue;
    const roof = projection.above(houses.at(row), 34);
    effects.burst('embers', roof.x, roof.y, { scale: 0.5 + fire[row] });
  }
}

/** Walls keep warmth in. Sparks fly over them. */
export function spreadWarmth({ world, variables }: HomesteadTick): void {
  const turn = world.ticks % 6;
  if (turn === 0) world.use(Warmth).diffuse({ rate: 0.8, decay: 0.02, stopsAtWalls: true });
  if (turn === 3 && world.time < variables.sparksUntil) world.use(Sparks).diffuse({ rate: 0.1, decay: 0.06 });
}
