// What a helper thread must know of a tick to run a range of it. The large parts seldom change and go by message; the rest goes
// with each job.
import type { Manifest } from '../../assets/manifest.ts';
import type { ConfigCheckpoint } from '../../config/live-config.ts';
import type { Column } from '../basics/number-types.ts';
import { sharing, type Feature } from '../features/feature.ts';
import type { StringTable } from '../entities/string-table.ts';
import type { SharedHeap } from '../memory/heap.ts';
import type { Tick } from '../game/tick.ts';
import { flatNamesOf, type VariableValues } from '../rules/variables.ts';
import type { World, WorldPlan } from '../world.ts';

export interface RangeState {
  world: { heap: SharedHeap; manifest: Manifest; plan: Omit<WorldPlan, 'capacityOf'> };
  config: ConfigCheckpoint;
  /** The array variables, which lie in shared memory. */
  arrays: readonly Column[];
  /** The ring of the log of changes, and the place before which it is not needed. */
  log: { ring: Float64Array; start: number };
  /** What a feature shares by message, with the place in that log from which its changes apply. */
  [feature: `feature ${string}`]: { value: unknown; since: number };
}

const SHARED_STRINGS = sharing({
  changes: {
    take: ({ unshared }: StringTable) => unshared.take(),
    apply: (strings, words) => words.forEach((word) => strings.learn(word)),
  },
  read: (strings) => strings.checkpoint(),
  write: (strings, saved) => strings.restore(saved),
});

/** All that shares some of its state by message, or else all that shares it with each job. */
export function sharedBy({ features, sources }: World, way: 'message' | 'job') {
  const all: [Pick<Feature, 'name' | 'shared'>, unknown][] = [
    [{ name: 'strings', shared: SHARED_STRINGS }, sources.strings],
    ...features,
  ];
  return all.flatMap(([{ name, shared }, state]) =>
    shared && ((shared.revision ?? shared.changes) ? 'message' : 'job') === way
      ? { key: `feature ${name}` as const, shared, state }
      : [],
  );
}

/** An array variable is its place among `arrays`, in a list of its own. */
export function tickStateOf({ world, variables, players, states, dt, tick }: Tick, arrays: readonly Column[]) {
  const names = flatNamesOf(world.sources.game.variables);
  const values = names.map((name) => (variables as VariableValues)[name]);
  return [
    [dt, tick],
    sharedBy(world, 'job').map(({ shared, state }) => shared.read(state)),
    values.map((value) => (ArrayBuffer.isView(value) ? [arrays.indexOf(value as Column)] : value)),
    names,
    players.inputs.map((input) => input.tickState()),
    [players.known, players.seats.map(({ name, isPresent }) => ({ name, isPresent }))],
    [states.current, states.scene],
  ] as const;
}

export function followTickState(
  tick: Tick,
  tickState: ReturnType<typeof tickStateOf>,
  arrays: readonly Column[],
): void {
  const [[dt, ticksRun], features, values, names, inputs, [known, seats], [state, scene]] = tickState;
  const { world, variables, states, players } = tick;
  Object.assign(tick, { dt, tick: ticksRun });
  sharedBy(world, 'job').forEach((own, index) => own.shared.write(own.state, features[index]));
  values.forEach((value, index) =>
    Object.assign(variables, { [names[index]]: Array.isArray(value) ? arrays[value[0]] : value }),
  );
  players.inputs.forEach((input, index) => input.follow(inputs[index]));
  players.known = known;
  seats.forEach((seat, number) => Object.assign(players.seats[number], seat));
  [states.stack, states.scene] = [[state], scene];
}
