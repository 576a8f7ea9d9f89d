import { hypot } from 'emberfield/sim';
import { Gem, Hero } from '../kinds.ts';
import type { HordeTick } from '../setup.ts';
import { fullLifeOf, gemsForLevel, rankOf } from '../stats.ts';
import { LAST_RANK, placeOf, UPGRADES, WEAPONS } from '../upgrades.ts';

/** Pixels a second by which a gem that was caught speeds up each second, and how near it is gathered. */
const [PULL, GRASP] = [900, 14];

export function gatherGems(tick: HordeTick): void {
  const { world, config, variables, effects, dt } = tick;
  const hero = world.pool(Hero).first();
  const gems = world.pool(Gem);
  const { x, y, vx, vy, worth, pull } = gems.columns;
  const reach = config.hero.reach * (1 + rankOf(tick, 'magnet') * 0.4);
  for (let row = 0; hero && row < gems.count; row++) {
    const distance = hypot(hero.x - x[row], hero.y - y[row]);
    if (!gems.isAlive(row) || (pull[row] === 0 && distance > reach)) continue;
    pull[row] += PULL * dt;
    if (distance > GRASP + pull[row] * dt) {
      vx[row] = ((hero.x - x[row]) / distance) * pull[row];
      vy[row] = ((hero.y - y[row]) / distance) * pull[row];
      continue;
    }
    variables.gathered += worth[row];
    gems.destroy(row);
    effects.sound('gem', { pitch: 1 + variables.gathered / gemsForLevel(tick) / 2 });
  }
}

/** Offers three upgrades, of which the first is a weapon while any can still grow. With none left, a level heals. */
export function levelUp(tick: HordeTick): void {
  const { world, config, variables, random, states, effects } = tick;
  const hero = world.pool(Hero).first();
  if (!hero || hero.life <= 0 || variables.won || variables.gathered < gemsForLevel(tick)) return;
  variables.gathered -= gemsForLevel(tick);
  variables.level++;
  const open = [...UPGRADES.keys()].filter((place) => variables.ranks[place] < LAST_RANK);
  const isAnyOpen = open.length > 0;
  for (let offer = 0; offer < variables.offers.length; offer++) {
    const weapons = open.filter((place) => place < WEAPONS).length;
    variables.offers[offer] = open.splice(random.below(offer === 0 && weapons > 0 ? weapons : open.length), 1)[0] ?? -1;
  }
  variables.chosen = 0;
  effects.sound('level');
  if (!isAnyOpen) hero.life = fullLifeOf(tick);
  else if (config.hero.pilot === 'player') states.push('choosing');
  else grant(tick, variables.offers[variables.level % 3 === 0 && variables.offers[1] >= 0 ? 1 : 0]);
}

function grant(tick: HordeTick, place: number): void {
  tick.variables.ranks[place]++;
  const hero = tick.world.pool(Hero).first();
  if (hero && place === placeOf('vigor')) hero.life = fullLifeOf(tick);
}

/** Takes an offer by its place, if one is open. */
export function choose(tick: HordeTick, offer: number): void {
  const { variables, states } = tick;
  if (states.current !== 'choosing' || !(variables.offers[offer] >= 0)) return;
  grant(tick, variables.offers[offer]);
  variables.offers.fill(-1);
  states.pop();
}

export function awaitChoice(tick: HordeTick): void {
  const { input, variables } = tick;
  const count = variables.offers.filter((place) => place >= 0).length;
  // Read from the list, so that an arrow which is held through the choice still walks afterwards.
  for (const action of input.presses)
    if (action === 'left' || action === 'right')
      variables.chosen = (variables.chosen + (action === 'left' ? count - 1 : 1)) % (count || 1);
  const direct = (['first', 'second', 'third'] as const).findIndex((action) => input.pressed(action));
  if (direct >= 0) choose(tick, direct);
  else if (input.pressed('start')) choose(tick, variables.chosen);
}
