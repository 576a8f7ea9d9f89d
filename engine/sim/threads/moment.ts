// What a helper thread must know of a tick to run a range of it. The large parts seldom change and go by mail; the rest goes
// with each job.
import type { Manifest } from '../../assets/manifest.ts';
import type { ConfigCheckpoint } from '../../config/live-config.ts';
import type { Column } from '../entities/fields.ts';
import type { LexiconCheckpoint } from '../entities/lexicon.ts';
import type { HeapBriefing } from '../memory/heap.ts';
import type { Tick } from '../rules/tick.ts';
import type { Goal } from '../steering/orders.ts';
import type { TilesCheckpoint } from '../tiles/tile-map.ts';
import type { WorldPlan } from '../world.ts';

export interface RangeBriefing {
  world: { heap: HeapBriefing; manifest: Manifest; plan: Omit<WorldPlan, 'capacityOf'> };
  config: ConfigCheckpoint;
  tiles: TilesCheckpoint;
  lexicon: LexiconCheckpoint;
  goals: [number, Goal][];
  /** The array variables, which lie in shared memory. */
  arrays: readonly Column[];
}

/** An array variable is its place among `arrays`, in a list of its own. */
export function momentOf({ world, variables, players, states, dt, tick }: Tick, arrays: readonly Column[]) {
  const { x, y, zoom, activeShake } = world.camera;
  const values: unknown[] = Object.values(variables);
  return [
    [dt, tick, world.ticks, world.width, world.height, x, y, zoom, ...Object.values(activeShake)],
    world.entities.pools.map((pool) => pool.census()),
    values.map((value) => (ArrayBuffer.isView(value) ? [arrays.indexOf(value as Column)] : value)),
    Object.keys(variables),
    world.timers.checkpoint(),
    players.inputs.map((input) => input.moment()),
    [players.known, players.seats.map(({ name, isPresent }) => ({ name, isPresent }))],
    [states.current, states.scene],
  ] as const;
}

export function followMoment(tick: Tick, moment: ReturnType<typeof momentOf>, arrays: readonly Column[]): void {
  const [
    [dt, ticksRun, ticks, width, height, x, y, zoom, strength, left, seconds],
    pools,
    values,
    names,
    timers,
    inputs,
    [known, seats],
    [state, scene],
  ] = moment;
  const { world, variables, states, players } = tick;
  Object.assign(tick, { dt, tick: ticksRun });
  Object.assign(world, { ticks, width, height });
  Object.assign(world.camera, { x, y, zoom, activeShake: { strength, left, seconds } });
  world.entities.pools.forEach((pool, index) => pool.followCensus(pools[index]));
  values.forEach((value, index) =>
    Object.assign(variables, { [names[index]]: Array.isArray(value) ? arrays[value[0]] : value }),
  );
  world.timers.restore(timers);
  players.inputs.forEach((input, index) => input.follow(inputs[index]));
  players.known = known;
  seats.forEach((seat, number) => Object.assign(players.seats[number], seat));
  [states.stack, states.scene] = [[state], scene];
}
