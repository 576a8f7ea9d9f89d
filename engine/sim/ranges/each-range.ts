import { refuse } from '../../config/range-refusal.ts';
import type { Kind } from '../entities/kind.ts';
import type { RangeSystem, System } from '../game/game.ts';
import type { Tick } from '../game/tick.ts';
import type { World } from '../world.ts';
import { Mirror } from './mirror.ts';
import type { AnyTick, RangeTick } from './range-tick.ts';
import { Ranges, type Parts } from './ranges.ts';

const rangesOfWorlds = new WeakMap<World, Ranges>();

/**
 * A system that runs over a kind's rows on all threads. `run` is a column loop from `first` up to `end`. It may write its own rows,
 * and read whatever the system does not write. Name the game's tick as in `(tick: RangeTick<MyTick>, first, end) => {…}`.
 */
export function eachRange<Context extends AnyTick = Tick>(
  kind: Kind,
  run: (tick: RangeTick<Context>, first: number, end: number) => void,
): System<Context> {
  return sharedSystem({ kind, run: run as never }, run.name || `each ${kind.name}`, (_, runAll) => runAll());
}

/** @internal The same for a loop of the engine's own. */
export function eachTrustedRange(
  kind: Kind,
  run: (tick: RangeTick<Tick>, first: number, end: number) => void,
): System<Tick> {
  return sharedSystem({ kind, run: run as never, isTrusted: true }, run.name, (_, runAll) => runAll());
}

/**
 * A system for a feature whose work is no kind's rows. `system` runs on the tick's thread, and may call `runParts` any number of
 * times. That calls `run` for each part, on all threads, with the tick as a range has it. No two parts may touch the same memory.
 */
export function inParts<Context extends AnyTick = Tick>(
  name: string,
  run: (tick: RangeTick<Context>, part: number) => void,
  system: (tick: Context, runParts: (parts: Parts) => void) => void,
): System<Context> {
  return sharedSystem({ run: run as never }, name, system);
}

function sharedSystem<Context>(
  work: Omit<RangeSystem, 'createMirror'>,
  name: string,
  drive: (tick: Context, runAll: (parts?: Parts) => void) => void,
): System<Context> {
  const shared: RangeSystem = { ...work, createMirror: (...parts) => new Mirror(...parts) };
  function system(given: Context): void {
    const tick = given as unknown as Tick;
    const { world } = tick;
    if (!Object.isExtensible(world)) refuse('Another eachRange');
    if (!rangesOfWorlds.get(world)?.fits(tick)) rangesOfWorlds.set(world, new Ranges({ ...tick }));
    drive(given, (parts) => rangesOfWorlds.get(world)!.run(shared, tick, parts));
  }
  return Object.defineProperty(Object.assign(system, { '@range': shared }), 'name', { value: name });
}
