// What each job is: where it is done, how long it takes, and what comes of it.
import type { EntityOf, Kind, Point } from 'emberfield/sim';
import { WINTER } from '../calendar.ts';
import { Chore, Field, FOOD, GOODS, House, JOBS, Rock, Site, Store, Tree, STONE, WOOD } from '../kinds.ts';
import type { JobName, SettlerEntity } from '../kinds.ts';
import { doorOf } from '../plots.ts';
import { projection, Traces, type HomesteadTick } from '../setup.ts';
import { finishSite } from './building.ts';
import { callFor, callOff, WANTED } from './chores.ts';

const TREE_WOOD = 4;
const ROCK_STONE = 4;
export const SAPLING = 16;
/** How much of a blaze one bucket puts out, and the seconds for which it keeps the thatch wet. */
const BUCKET = 0.45;
const DAMP = 25;

interface Job<At extends Kind = Kind> {
  at: At;
  seconds(tick: HomesteadTick, place: EntityOf<At>): number;
  /** It is heard while the job is done, and with a tint, chips of that colour fly. */
  sound?: 'chop' | 'clink' | 'hammer' | 'rustle';
  chips?: number;
  finish(tick: HomesteadTick, settler: SettlerEntity, place: EntityOf<At>): void;
}

const job = <At extends Kind>(definition: Job<At>) => definition as unknown as Job;

const WORK: Record<Exclude<JobName, 'none'>, Job> = {
  fell: job({
    at: Tree,
    seconds: ({ config }) => config.work.fell,
    sound: 'chop',
    chips: 0xe0b878,
    finish({ world, effects }, settler, tree) {
      settler.bag[WOOD] += TREE_WOOD;
      effects.sound('timber', { x: tree.x, y: tree.y });
      world.use(Traces).all.add('traces/0', tree, { size: 20 });
      if (tree.regrows) tree.size = SAPLING;
      else tree.destroy();
    },
  }),
  mine: job({
    at: Rock,
    seconds: ({ config }) => config.work.mine,
    sound: 'clink',
    chips: 0xc8ccd0,
    finish(tick, settler, rock) {
      settler.bag[STONE] += ROCK_STONE;
      if (--rock.loads === 0) return rock.destroy();
      rock.size *= 0.85;
      if (!tick.world.pool(Chore).get(rock.chore)) return;
      rock.chore = 0;
      callFor(tick, rock, 'mine', WANTED);
    },
  }),
  sow: job({
    at: Field,
    seconds: ({ config }) => config.work.sow,
    sound: 'rustle',
    finish: (_, __, field) => (field.growth ||= 0.01),
  }),
  reap: job({
    at: Field,
    seconds: ({ config }) => config.work.reap,
    sound: 'rustle',
    chips: 0xf0d060,
    finish(tick, settler, field) {
      const load = Math.min(field.grain, tick.config.settlers.load);
      settler.bag[FOOD] += load;
      field.grain -= load;
      if (field.grain === 0) field.growth = 0;
    },
  }),
  gather: job({
    at: Tree,
    seconds: ({ config }) => config.work.gather,
    finish({ config, random, variables }, settler) {
      const hasBerries = variables.season !== WINTER && random.chance(0.5);
      if (random.chance(config.work.luck)) settler.bag[hasBerries ? FOOD : WOOD]++;
    },
  }),
  fetch: job({
    at: Store,
    seconds: () => 0.5,
    finish(_, { bag, good, amount }, { stock }) {
      const load = Math.min(amount, stock[good]);
      stock[good] -= load;
      bag[good] += load;
    },
  }),
  stow: job({
    at: Store,
    seconds: () => 0.5,
    finish(_, { bag }, { stock }) {
      bag.forEach((count, good) => (stock[good] += count));
      bag.fill(0);
    },
  }),
  deliver: job({
    at: Site,
    seconds: () => 0.5,
    finish(_, { bag, good }, { brought }) {
      brought[good] += bag[good];
      bag[good] = 0;
    },
  }),
  build: job({
    at: Site,
    seconds: ({ config }, site) => config.prices[site.sort].work,
    sound: 'hammer',
    chips: 0xe0b878,
    finish: (tick, _, site) => finishSite(tick, site),
  }),
  stoke: job({
    at: House,
    seconds: () => 1,
    finish(_, { bag }, house) {
      house.logs += bag[WOOD];
      bag[WOOD] = 0;
    },
  }),
  douse: job({
    at: House,
    seconds: () => 1.5,
    finish({ effects }, _, house) {
      const roof = projection.above(house, 30);
      house.fire = Math.max(house.fire - BUCKET, 0);
      house.damp = DAMP;
      effects.sound('splash', roof);
      effects.burst('chips', roof.x, roof.y, { tint: 0x9ad4ff, scale: 2.5 });
    },
  }),
  eat: job({
    at: Store,
    seconds: () => 2,
    finish(_, settler, { stock }) {
      if (stock[FOOD] === 0) return;
      stock[FOOD]--;
      settler.fed = 1;
    },
  }),
  rest: job({ at: House, seconds: () => 7, finish() {} }),
};

/** A job, and the entity at which it is done. */
export type Step = [job: JobName, place: { handle: number }];

/** Gives a settler who has none a list of jobs. */
export function assign(tick: HomesteadTick, settler: SettlerEntity, steps: Step[]): void {
  settler.jobs.set(steps.map(([name]) => JOBS.indexOf(name)));
  settler.places.set(steps.map(([, { handle }]) => handle));
  setOut(tick, settler);
}

export function dropJobs(tick: HomesteadTick, settler: SettlerEntity): void {
  callOff(tick, settler);
  settler.jobs.fill(0);
  settler.places.fill(0);
  settler.alpha = 1;
}

function firstJobOf({ world }: HomesteadTick, { jobs, places }: SettlerEntity) {
  const name = JOBS[jobs[0]];
  const own = name === 'none' ? undefined : WORK[name];
  const place = own && world.pool(own.at).get(places[0]);
  return place && { name, own, place };
}

function setOut(tick: HomesteadTick, settler: SettlerEntity): void {
  const first = firstJobOf(tick, settler);
  if (!first) return dropJobs(tick, settler);
  const { own, place } = first;
  const spread = own.at === Field ? 36 : 9;
  const beside = (): Point => ({
    x: place.x + tick.random.between(-spread, spread),
    y: place.y + tick.random.between(-spread, spread),
  });
  const { x, y } = own.at === House || own.at === Store ? doorOf(place) : beside();
  Object.assign(settler, { toX: x, toY: y, effort: 0, alpha: 1, status: 'moving' });
}

/** A settler who has come to its first job works at it for some seconds. */
export function work(tick: HomesteadTick, settler: SettlerEntity, seconds: number): void {
  const first = firstJobOf(tick, settler);
  if (!first || settler.status === 'noWay') return dropJobs(tick, settler);
  const { name, own, place } = first;
  settler.alpha = name === 'rest' ? 0 : 1;
  if ((settler.effort += seconds) < own.seconds(tick, place)) {
    const { x, y } = projection.above(place, 8);
    if (own.sound) tick.effects.sound(own.sound, { x, y, pitch: tick.random.between(0.85, 1.15) });
    if (own.chips) tick.effects.burst('chips', x, y, { tint: own.chips });
    return;
  }
  own.finish(tick, settler, place);
  for (const list of [settler.jobs, settler.places]) list.copyWithin(0, 1).fill(0, -1);
  showLoad(settler);
  // What is left to do is the settler's own affair, so another may take the place's next chore.
  if (JOBS[settler.jobs[0]] === 'stow') callOff(tick, settler);
  setOut(tick, settler);
}

export const SHEETS = ['settler', ...GOODS.map((good) => `with ${good}` as const)] as const;

function showLoad(settler: SettlerEntity): void {
  const sheet = SHEETS[settler.bag.findIndex((count) => count > 0) + 1];
  if (!settler.showing.startsWith(sheet)) settler.show(`${sheet}/0`);
}
