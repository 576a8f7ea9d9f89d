// Each settler's life: walking, hunger and cold, coming and going.
import { clamp, wayStatus, type Point } from 'emberfield/sim';
import { calendarOf } from '../calendar.ts';
import { House, Settler } from '../kinds.ts';
import { tell, turnOf, Warmth, type HomesteadTick } from '../setup.ts';
import { dropJobs, work } from './jobs.ts';
import { plan } from './planning.ts';

/** Each settler has a turn once in so many seconds. */
const TURN = 0.5;
/** The degrees that walls add, and those that a lit hearth adds to that. */
const SHELTER = 5;
const FIRESIDE = 30;
/** Warmth comes back so many times as fast as it goes, and health so many times as slowly. */
const THAW = 3;
const HEALING = 3;

const FIRST_HALVES = 'Al Ber Cor Dun Ed Fen Gar Hal Is Jor Kel Lin Mar Nor Os Per Ros Sig Tam Ul Wen Yr'.split(' ');
const SECOND_HALVES = 'a da eth ric in mund na o rid sa wen ot'.split(' ');
const FAMILIES = 'Alder Barley Brook Cole Fallow Heath Marl Nettle Reed Sedge Thatch Wold'.split(' ');
const CLOTHES = [0xb8483a, 0x3f6fb0, 0x4f8f6a, 0xd08a30, 0x8a5aa0, 0xe8e0cc];

export function addSettler({ world, random }: HomesteadTick, { x, y }: Point) {
  const anyOf = <Item>(list: readonly Item[]) => list[random.below(list.length)];
  const name = `${anyOf(FIRST_HALVES)}${anyOf(SECOND_HALVES)} ${anyOf(FAMILIES)}`;
  return world.pool(Settler).add({ x, y, toX: x, toY: y, name, tint: anyOf(CLOTHES), fed: random.between(0.45, 1) })!;
}

export function walk({ world, steering, config }: HomesteadTick): void {
  const times = world.pool(Settler).columns.pace;
  steering.travel(Settler, { to: ['toX', 'toY'], status: 'status', range: 8, speed: config.settlers.speed, times });
}

export function jostle({ collisions }: HomesteadTick): void {
  collisions.separate(Settler, { strength: 0.5 });
  collisions.stopAtWalls(Settler);
}

export function live(tick: HomesteadTick): void {
  const { world } = tick;
  const { hunger, chill, endurance } = tick.config.settlers;
  const calendar = calendarOf(tick);
  const settlers = world.pool(Settler);
  const warmth = world.use(Warmth);
  const { x, y, alpha, fed, warm, health, home, pace, status } = settlers.columns;
  const [first, end] = turnOf(tick, settlers.count, TURN);
  for (let row = first; row < end; row++) {
    const indoors = alpha[row] === 0 ? world.pool(House).get(home[row]) : undefined;
    const felt =
      calendar.outside + (indoors ? SHELTER + indoors.isLit * FIRESIDE : warmth.at({ x: x[row], y: y[row] }));
    warm[row] = clamp(warm[row] + ((felt / 10) * (felt > 0 ? THAW : 1) * TURN) / chill, 0, 1);
    fed[row] = Math.max(fed[row] - TURN / hunger, 0);
    const isFailing = fed[row] === 0 || warm[row] === 0;
    health[row] = Math.min(health[row] + (isFailing ? -TURN : TURN / HEALING) / endurance, 1);
    pace[row] = 1 / world.tiles.costAt(x[row], y[row]);
    if (health[row] <= 0) settlers.destroy(row);
    else if (status[row] !== wayStatus.codes.moving) {
      const settler = settlers.at(row);
      if (!world.pool(House).get(home[row])) home[row] = 0;
      if (settler.jobs[0] !== 0) work(tick, settler, TURN);
      if (settler.jobs[0] === 0) plan(tick, settler, calendar);
    }
  }
}

export function bury(tick: HomesteadTick, row: number): void {
  const { world, variables, effects } = tick;
  const settler = world.pool(Settler).at(row);
  const home = world.pool(House).get(settler.home);
  if (home) Object.assign(home, { dwellers: home.dwellers - 1, isFull: 0 });
  dropJobs(tick, settler);
  variables.dead++;
  tell(tick, `${settler.name} has ${settler.fed === 0 ? 'starved' : 'frozen'}.`, settler);
  effects.sound('knell', { x: settler.x, y: settler.y });
}
