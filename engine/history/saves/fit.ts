// Carrying a saved state over to another version of its game: for a saved game after an update, and for hot reload.
import { InputError } from '../../config/input-error.ts';
import { featuresOf } from '../../sim/feature-list.ts';
import type { SceneLibrary } from '../../sim/scenes/scene-library.ts';
import type { Checkpoint } from '../../sim/simulation.ts';
import { upToDate } from '../migrations/saved-games.ts';
import type { StoredState } from '../recording/recording.ts';
import { fitConfig } from './fit-config.ts';
import { fitEntities } from './fit-entities.ts';
import { fitFeatures } from './fit-features.ts';
import { fitPlayers } from './fit-players.ts';
import { fitScene } from './fit-scene.ts';
import { fitVariables } from './fit-variables.ts';
import { Renames, type Sort } from '../../sim/rules/renames.ts';
import { savedStateOf, sceneHashOf, type SavedState } from './saved-state.ts';

const MOST_NAMED = 8;

export function listIncompatibilities(incompatibilities: Iterable<string>): string {
  const all = [...incompatibilities];
  return all.slice(0, MOST_NAMED).join('; ') + (all.length > MOST_NAMED ? `; and ${all.length - MOST_NAMED} more` : '');
}

/**
 * A saved state as the game is now. What the game has gained takes its default. `incompatibilities` names all that was left out and
 * that no migration dropped. Throws an InputError if there is no state to go on from.
 */
export function fitSavedState(
  library: SceneLibrary,
  stored: StoredState,
): { state: SavedState; incompatibilities: string[] } {
  const saved = upToDate(stored);
  const { game, files, vocabulary } = library;
  const { checkpoint } = saved;
  const { run, world } = checkpoint;
  if (saved.tickRate !== game.tickRate)
    throw new InputError(`the tick rate changed from ${saved.tickRate} to ${game.tickRate}.`);
  const renames = new Renames(game.migrations, saved.migrations);
  if (saved.migrations > game.migrations.length)
    renames.incompatibilities.add(`it comes from a later version of the game, with ${saved.migrations} migrations`);
  renames.checkConversions((sort, { name, kind = '' }) => {
    if (sort === 'field') return [vocabulary.kinds, vocabulary.compounds].some((all) => all.get(kind)?.has(name));
    return sort === 'config' ? vocabulary.settings.has(name) : Object.hasOwn(game.variables, name);
  });

  function required(sort: Sort, name: string, valid: readonly string[]): string {
    const found = renames.find(sort, name, valid);
    if (!found)
      throw new InputError(
        `${listIncompatibilities(renames.incompatibilities) || `the ${sort} "${name}" was dropped`}.`,
      );
    return found.name;
  }
  const states = run.states.map((state) => required('state', state, vocabulary.states));
  const [current, first] = [checkpoint.scenes.current, checkpoint.scenes.first].map((scene) =>
    required('scene', scene, [...files.scenes.keys()]),
  );

  const isSceneAsSaved = !checkpoint.resumedScene || saved.sceneHash === sceneHashOf(library, current);
  const resumedScene = isSceneAsSaved ? undefined : fitScene(library, saved, checkpoint.resumedScene!, renames);
  const scene = resumedScene ?? library.scene(current);
  const config = fitConfig(library, checkpoint.config, current, scene, renames);
  // A conversion may change what it is given. It is one copy, because fields and variables may share an object.
  const savedData = structuredClone(run.variables.data?.$data) ?? {};
  const { kindIds, data, ...entities } = fitEntities(library, saved, scene, config, renames, savedData);

  const features = fitFeatures(featuresOf(game), world, { game, vocabulary, scene, renames, entities: world.entities });
  const { music } = run.effects;
  const fitted: Checkpoint = {
    ...{ ...checkpoint, kindIds, resumedScene, scenes: { current, first }, config: config.checkpoint() },
    run: {
      ...{ ...run, states, variables: fitVariables(game.variables, saved, config, renames, { savedData, data }) },
      ...fitPlayers(game, run, renames),
      effects: {
        ...run.effects,
        music: music && renames.find('sound', music, Object.keys(game.assets.sounds ?? {}))?.name,
      },
    },
    world: { ...features, ...entities },
  };
  return { state: savedStateOf(library, fitted), incompatibilities: [...renames.incompatibilities] };
}
