// A saved state of format version 1, in today's form.
import type { ConfigCheckpoint } from '../../config/live-config.ts';
import { usualName } from '../../formats/events.ts';
import type { Column } from '../../sim/basics/number-types.ts';
import type { PoolCheckpoint } from '../../sim/entities/pool-state.ts';
import type { VariableValues } from '../../sim/rules/variables.ts';
import type { Checkpoint } from '../../sim/simulation.ts';
import type { StoredState } from '../recording/recording.ts';
import type { SavedState } from '../saves/saved-state.ts';

type World = Checkpoint['world'];

const NO_TWEENS: World['tweens'] = {
  ...{ words: new Int32Array(0), ids: new Float64Array(0), fresh: new Float64Array(0) },
  ...{ made: 0, tracks: [], routes: [], hasStepped: false },
};

interface Version1 extends StoredState {
  tickRate: number;
  sprites: string[];
  /** Each kind's name, and as JSON its layer's number and its declared capacity. */
  kinds: [string, string][];
  spawners: string[];
  checkpoint: Pick<Checkpoint, 'ticks' | 'loads' | 'worldRan' | 'scenes'> &
    Omit<Checkpoint['run'], 'variables' | 'players'> & {
      config: Omit<ConfigCheckpoint, 'fromFiles'>;
      variables: VariableValues;
      world: World['extent'] & {
        firstGeneration: number;
        camera: Omit<World['camera'], 'activeShake'> & { tremor: World['camera']['activeShake'] };
        /** A period of 0 stands for a timer that does not repeat. */
        timers: World['timers'];
        spawners: Record<string, { owed: number; alive: number }>;
        placed: Float64Array;
        tiles: World['tiles'];
        pools: Record<string, PoolCheckpoint>;
      };
    };
}

export const onePlayer = (input: Checkpoint['run']['input']): Checkpoint['run']['players'] => ({
  known: 1,
  seats: [{ name: usualName(0), isPresent: true, input }],
});

/** Version 1 kept no scene, and of its variables only the values, so it resumes in the scene that the game has now. */
export function fromVersion1(stored: StoredState): SavedState {
  const { game, tickRate, sprites, kinds, spawners, checkpoint } = stored as Version1;
  const { ticks, loads, worldRan, scenes, config, states, random, input, effects, variables, world } = checkpoint;
  const { tremor, ...camera } = world.camera;
  const values = Object.entries(variables);
  const arrays = values.flatMap(([name, value]) =>
    ArrayBuffer.isView(value) ? [[name, [(value as Column).length]]] : [],
  );
  return {
    ...{ version: 2, game, tickRate, migrations: 0, sprites, layers: [], coded: {} },
    capacities: Object.fromEntries(kinds.map(([name, layout]) => [name, JSON.parse(layout)[1]])),
    variables: Object.fromEntries(values.map(([name, value]) => [name, typeof value === 'object' ? {} : typeof value])),
    checkpoint: {
      ...{ ticks, loads, worldRan, scenes, config: { ...config, fromFiles: {} } },
      kindIds: Object.fromEntries(kinds.map(([name], id) => [name, id])),
      run: {
        states,
        random,
        input,
        effects,
        players: onePlayer(input),
        variables: { values: variables, lengths: Object.fromEntries(arrays) },
      },
      world: {
        entities: { firstGeneration: world.firstGeneration, pools: world.pools, lexicon: { words: [], kept: 0 } },
        layers: {},
        tiles: world.tiles,
        collisions: { contacts: [], rangeQueries: {}, turns: {}, partners: [] },
        spawners: { spawners: spawners.map((id) => ({ id, ...world.spawners[id] })), placed: world.placed, linked: [] },
        steering: { goals: [] },
        timers: world.timers.map(([name, timer]) => [
          name,
          { ...timer, period: timer.period! > 0 ? timer.period : undefined },
        ]),
        camera: { ...camera, activeShake: tremor },
        tweens: NO_TWEENS,
        extent: { ticks: world.ticks, width: world.width, height: world.height },
      },
    },
  };
}
