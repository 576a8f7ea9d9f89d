// Between a grid and all the entities of a kind.
import { checkKeys, checkNumber, lookUp } from '../config/input-error.ts';
import { cos, f64, i32, sin, type Kind, type Part, type World } from '../sim/index.ts';
import type { Sheet } from './sheet.ts';

type Field<Columns> = keyof Columns & string;

/** What `deposit` takes. */
export interface DepositOptions<Columns> {
  /** What each adds to its cell. Default 1. */
  amount?: number;
  /** A field that the amount is multiplied by. */
  times?: Field<Columns>;
  only?: Part<Columns>;
}

/** What `sample` takes. */
export interface SampleOptions<Columns> {
  /** The field that gets the value under each. */
  into?: Field<Columns>;
  /** The fields that get what the value gains in a pixel, across and down. */
  slope?: readonly [Field<Columns>, Field<Columns>];
  /** The value is blended from the four nearest cells. */
  smooth?: boolean;
  only?: Part<Columns>;
}

/** What `steer` takes. */
export interface SteerOptions<Columns> {
  /** Pixels a second. */
  speed: number;
  /** Default: `up`, towards higher values. */
  way?: 'up' | 'down';
  /** The pixels ahead at which each feels. Default: three cells. */
  ahead?: number;
  /** The radians a second by which each turns towards the best. Default 10. */
  turn?: number;
  /** The most radians a second by which each turns by chance. Default 0. */
  wander?: number;
  only?: Part<Columns>;
}

const ROWS = 2048;
/** In radians. A turn is given by its tangent, which must stay finite. */
const MOST_TURN = 1.4;
const SIGNS = new Map([
  ['up', 1],
  ['down', -1],
]);

/** Returns the pool, and the values by which kernels find it and the rows that a call is for. */
function openKind({ memory, scratch }: Sheet, world: World, kind: Kind, only?: Part) {
  const pool = world.pool(kind);
  const words = memory.view(i32, scratch.address, 5).fill(0);
  if (only) {
    const [wanted, [column, type, isNot]] = memory.describePart(pool, only);
    memory.view(f64, scratch.address, 1)[0] = wanted;
    words.set([column, type, isNot], 2);
  }
  return { pool, address: memory.describe(pool).address, part: scratch.address };
}

export function deposit(
  sheet: Sheet,
  world: World,
  kind: Kind,
  options: DepositOptions<Record<string, unknown>>,
): void {
  const { amount = 1, times, only } = options;
  checkKeys(options, ['amount', 'times', 'only']);
  const { pool, address, part } = openKind(sheet, world, kind, only as Part);
  const amounts = times === undefined ? [0, 0] : sheet.memory.columnOf(pool, times);
  sheet.call('deposit', address, pool.count, part, checkNumber('amount', amount), ...amounts, part + 64);
}

export function sample(sheet: Sheet, world: World, kind: Kind, options: SampleOptions<Record<string, unknown>>): void {
  const { into, slope, smooth = false, only } = options;
  checkKeys(options, ['into', 'slope', 'smooth', 'only']);
  if (into === undefined && !slope) throw new Error('sample needs a field as "into", or two as "slope".');
  const { pool, address, part } = openKind(sheet, world, kind, only as Part);
  [into, ...(slope ?? [])].forEach((field, at) => {
    if (field === undefined) return;
    if (field === 'x' || field === 'y') throw new Error(`sample reads ${field}, so it can't write there.`);
    const column = sheet.memory.columnOf(pool, field);
    sheet.run('sample', pool.count, ROWS, address, part, ...column, Number(smooth), Number(at === 1), Number(at === 2));
    if (field === kind.measure) pool.moved();
  });
}

export function steer(sheet: Sheet, world: World, kind: Kind, options: SteerOptions<Record<string, unknown>>): void {
  const { speed, way = 'up', ahead = sheet.layout.cellWidth * 3, turn = 10, wander = 0, only } = options;
  checkKeys(options, ['speed', 'way', 'ahead', 'turn', 'wander', 'only']);
  const tangentOf = (name: string, rate: number) => {
    const angle = Math.min(Math.abs(checkNumber(name, rate)) / world.tickRate, MOST_TURN);
    return sin(angle) / cos(angle);
  };
  const { pool, address, part } = openKind(sheet, world, kind, only as Part);
  const gait = [
    checkNumber('speed', speed),
    Math.max(checkNumber('ahead', ahead), 1e-3),
    tangentOf('turn', turn),
    tangentOf('wander', wander),
  ];
  sheet.run(
    'steer',
    pool.count,
    ROWS,
    address,
    part,
    ...gait,
    lookUp('way', way, SIGNS),
    (world.ticks + world.seed) | 0,
  );
}
