// What a helper thread must know of a tick to run a range of it. The large parts seldom change and go by message; the rest goes
// with each job.
import type { Manifest } from '../../assets/manifest.ts';
import type { ConfigCheckpoint } from '../../config/live-config.ts';
import type { Column } from '../entities/fields.ts';
import type { StringTableCheckpoint } from '../entities/string-table.ts';
import type { SharedHeap } from '../memory/heap.ts';
import type { Tick } from '../rules/tick.ts';
import { flatNamesOf, type VariableValues } from '../rules/variables.ts';
import type { World, WorldPlan } from '../world.ts';

export interface RangeState {
  world: { heap: SharedHeap; manifest: Manifest; plan: Omit<WorldPlan, 'capacityOf'> };
  config: ConfigCheckpoint;
  strings: StringTableCheckpoint;
  /** The array variables, which lie in shared memory. */
  arrays: readonly Column[];
  /** What a feature shares by revision. */
  [feature: `feature ${string}`]: unknown;
}

/** The features that share some of their state by message, or else those that share it with each job. */
export function sharedBy({ features }: World, way: 'message' | 'job') {
  return [...features].flatMap(([{ name, shared }, state]) =>
    shared && (shared.revision ? 'message' : 'job') === way ? { key: `feature ${name}` as const, shared, state } : [],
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
