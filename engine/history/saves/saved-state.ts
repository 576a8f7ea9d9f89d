import type { Amount } from '../../config/amount.ts';
import { isCoded, type FieldDescription } from '../../formats/field-values.ts';
import { hashOf } from '../../formats/hash.ts';
import { sortOfData } from '../../formats/plain-data.ts';
import type { Scene } from '../../formats/scene.ts';
import { isArray, isData, type Variables } from '../../sim/rules/variables.ts';
import type { SceneLibrary } from '../../sim/scenes/scene-library.ts';
import type { Checkpoint } from '../../sim/simulation.ts';
import type { StoredState } from '../recording/recording.ts';
import { SAVE_VERSION } from '../recording/saved-game-file.ts';

/** A variable as its game declared it: the type of a single value, an array's lengths where those are known, or the sort of its data. */
export type Declaration = string | { lengths?: Amount[]; data?: string };

function declarationOf(variable: Variables[string]): Declaration {
  if (isArray(variable)) return { lengths: variable.lengths };
  return isData(variable) ? { data: sortOfData(variable) } : typeof variable;
}

/** A checkpoint with what its game was like, so that a later version of the game can tell what has changed. */
export interface SavedState extends StoredState {
  tickRate: number;
  /** How many migrations the game had. */
  migrations: number;
  /** The names behind the numbers of sprites and layers. */
  sprites: string[];
  layers: string[];
  /** Each kind's declared capacity. */
  capacities: Record<string, Amount | null>;
  /** By kind, the fields whose numbers stand for other values. */
  coded: Record<string, Record<string, Pick<FieldDescription, 'name' | 'options'>>>;
  variables: Record<string, Declaration>;
  /** The sort of data that each data field starts as, by its kind's name and its own. */
  dataFields?: Record<string, string>;
  /** If the checkpoint's `resumedScene` is a copy of the game's own scene: a hash of that scene's files. */
  sceneHash?: string;
  checkpoint: Checkpoint;
}

function codedIn(fields: Record<string, FieldDescription>): SavedState['coded'][string] {
  const coded = Object.entries(fields).filter(([, field]) => isCoded(field));
  return Object.fromEntries(coded.map(([field, { name, options }]) => [field, { name, options }]));
}

export function savedStateOf({ game, sprites, vocabulary }: SceneLibrary, checkpoint: Checkpoint): SavedState {
  const variables = Object.entries(game.variables).map(([name, variable]) => [name, declarationOf(variable)]);
  const dataFields = [...vocabulary.compounds].flatMap(([kind, fields]) =>
    [...fields].flatMap(([name, field]) => ('sort' in field ? [[`${kind}.${name}`, field.sort]] : [])),
  );
  return {
    version: SAVE_VERSION,
    game: game.name,
    tickRate: game.tickRate,
    migrations: game.migrations.length,
    sprites: sprites.names,
    layers: [...vocabulary.layers],
    capacities: Object.fromEntries(game.kinds.map(({ name, capacity = null }) => [name, capacity])),
    coded: Object.fromEntries(game.kinds.map(({ name, fields }) => [name, codedIn(fields)])),
    variables: Object.fromEntries(variables),
    dataFields: Object.fromEntries(dataFields),
    checkpoint,
  };
}

/** The same with a copy of the scene, so that it resumes there even after the scene was edited. */
export function savedStateWithScene(library: SceneLibrary, checkpoint: Checkpoint): SavedState {
  if (checkpoint.resumedScene) return savedStateOf(library, checkpoint);
  const { current } = checkpoint.scenes;
  // What only the loading of a scene needs is left out.
  const resumedScene: Scene = { ...library.scene(current), world: undefined, camera: {}, entities: [], notes: [] };
  return { ...savedStateOf(library, { ...checkpoint, resumedScene }), sceneHash: sceneHashOf(library, current) };
}

export function sceneHashOf(library: SceneLibrary, name: string): string {
  const { scenes, manifest } = library.files;
  const { map } = library.scene(name);
  return hashOf([scenes.get(name)!.text, map === undefined ? '' : manifest.maps[map]]);
}
