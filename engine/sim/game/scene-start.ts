import type { LiveConfig } from '../../config/live-config.ts';
import type { Scene } from '../../formats/scene.ts';
import type { Random } from '../basics/random.ts';
import type { Effects } from '../effects/effects.ts';
import { OutOfRoomError } from '../entities/capacity.ts';
import { featuresOf } from '../feature-list.ts';
import { OtherScene } from '../features/other-scene.ts';
import type { States } from '../rules/states.ts';
import type { VariableStore } from '../rules/variables.ts';
import type { World } from '../world.ts';
import type { Game } from './game.ts';
import type { SystemRunner } from './system-runner.ts';

/** The parts of a simulation that outlive a scene, and that starting one changes. */
export interface Starting {
  game: Game;
  config: LiveConfig;
  ticks: number;
  systems: SystemRunner;
  parts: { effects: Effects; states: States; random: Random; variables: VariableStore };
}

/**
 * Places a scene's entities, and runs `start`. A pool can't grow while a system holds its columns. So a `start` that outgrows one,
 * or resizes the world, is undone, and runs again in a new world with more room. `keep` names the variables that go on from the last scene.
 */
export function startScene(
  { game, config, ticks, systems, parts }: Starting,
  given: Scene,
  keep: readonly string[],
  buildWorld: (scene: Scene) => World,
): void {
  const { effects, states, random, variables } = parts;
  const [seed, kept] = [random.checkpoint(), variables.copiesOf(keep)];
  const [events, pending] = [effects.events.length, states.pending.length];
  let scene = featuresOf(game).reduce((own, { shapeScene }) => shapeScene?.(own, config) ?? own, given);
  for (const room = new Map<string | undefined, number>(); ;) {
    const world = buildWorld(scene);
    const { spawners, entities } = world;
    variables.reset(config, keep);
    effects.clearBursts();
    effects.beginTick(ticks, 0, 0);
    spawners.populate();
    entities.assertFinitePositions();
    entities.makeRoom(room);
    try {
      world.paintCells();
      for (const system of game.around.start) systems.run(system);
      world.isStarting = true;
      systems.run(game.start, 'start');
      world.isStarting = false;
      return world.endStart();
    } catch (error) {
      if (error instanceof OtherScene) scene = error.scene;
      else if (error instanceof OutOfRoomError) room.set(error.kind, error.enough);
      else throw error;
    }
    random.restore(seed);
    Object.assign(variables.values, kept());
    [effects.events.length, states.pending.length] = [events, pending];
  }
}
