// Runs to and from replay files.
import type { GameFiles } from '../assets/game-files.ts';
import { checkAmount, type Amount } from '../config/amount.ts';
import { InputError, withPlace } from '../config/input-error.ts';
import { defaultsOf } from '../config/values.ts';
import type { DataRoot, LogEntry } from '../formats/events.ts';
import { isCoded, isLink, type FieldDescription } from '../formats/field-values.ts';
import { checkFieldValue } from '../formats/level-shapes.ts';
import { hashOf } from '../formats/hash.ts';
import { readScene } from '../formats/read-scene.ts';
import type { Vocabulary } from '../formats/scene.ts';
import type { SourceFile } from '../formats/source-file.ts';
import { tuningFileOf } from '../formats/tuning.ts';
import { assignKindIds, kindIdOf, type KindIds } from '../sim/entities/handles.ts';
import type { Game } from '../sim/game/game.ts';
import { SceneLibrary } from '../sim/scenes/scene-library.ts';
import { ARITHMETIC } from '../sim/simulation.ts';
import { comparableHashes } from './migrations/replays.ts';
import { EventLog } from './recording/event-log.ts';
import type { Recording } from './recording/recording.ts';
import { readReplay, writeReplay, type Replay } from './recording/replay-file.ts';
import type { Run } from './run.ts';
import { fitSavedState } from './saves/fit.ts';
import { fittingValues, type Overrides } from '../config/overrides.ts';

const UNCHECKED =
  'It has no hashes that this Emberfield can compare, so it is unchecked: all of its input plays, and the outcome may differ.';

export const replayOf = (run: Run): string => writeReplay(replayDataOf(run));

/** The whole run, wherever it stands. One that ended in a fault goes on into the tick that failed. */
export function replayDataOf(run: Run): Replay {
  const { game, files, library, timeline } = run;
  const recording = run.recording();
  return {
    ...recording,
    end: recording.end + Number(run.isBroken && !timeline.isInPast),
    game: game.name,
    // Hashes that it has yet to reach are still those of the recording.
    arithmetic: timeline.isInPast && timeline.replay ? timeline.replay.arithmetic : ARITHMETIC,
    assets: hashOf(files.manifest),
    config: { ...defaultsOf(library.vocabulary.settings), ...library.tuning },
    scenes: Object.fromEntries([...run.visited].map((name) => [name, files.scenes.get(name)!.text])),
  };
}

/**
 * A replay as the game can play it now, and the files that it was recorded with. `problems` says what of it the game can no
 * longer take, and was left out.
 */
export function fitReplay(
  game: Game,
  own: GameFiles,
  file: SourceFile,
): { files: GameFiles; recording: Recording; arithmetic: number; problems: string[] } {
  const replay = readReplay(file, game.name);
  const { vocabulary } = new SceneLibrary(game, { ...own, tuning: undefined });
  const problems = new Set<string>();
  const { arithmetic } = replay;
  const hashes = comparableHashes(replay.hashes, arithmetic, game.kinds);
  if (hashes.noted.length === 0) problems.add(UNCHECKED);
  // Another Emberfield may also have read the same art into another form.
  if (arithmetic === ARITHMETIC && replay.assets !== hashOf(own.manifest))
    problems.add('The art has changed since it was recorded.');

  function fit<Values extends Overrides>(values: Values): Values {
    const fitting = fittingValues(vocabulary.settings, values);
    for (const path in values)
      if (!Object.hasOwn(fitting, path)) problems.add(`The game no longer takes its value of ${path}.`);
    return fitting;
  }
  const [config, overrides] = [fit(replay.config), fit(replay.start.overrides)];
  const scenes = new Map(own.scenes);
  for (const [name, text] of Object.entries(replay.scenes)) {
    const recorded = { path: `${file.path}, scene ${name}`, text };
    try {
      readScene(recorded, vocabulary);
      scenes.set(name, recorded);
    } catch (error) {
      if (!(error instanceof InputError) || !scenes.has(name)) throw error;
      problems.add(`The game's own scene is used: ${error.message}`);
    }
  }
  const files = { ...own, scenes, tuning: tuningFileOf(file.path, config) };

  const fitted = withPlace(
    () => file.path,
    () => replay.origin && fitSavedState(new SceneLibrary(game, files), replay.origin),
  );
  for (const incompatibility of fitted?.incompatibilities ?? [])
    problems.add(`It begins without something that it had: ${incompatibility}.`);
  const kindIds = fitted?.state.checkpoint.kindIds ?? assignKindIds(game.kinds, replay.kindIds);
  const log = new EventLog(replay.log).filter((entry) => {
    const fits = fitsGame(entry, game, vocabulary, kindIds);
    if (!fits)
      problems.add(
        (entry.player ?? 0) < game.players
          ? `The game no longer takes a ${entry.type} in its log.`
          : 'The game no longer takes so many players.',
      );
    return fits;
  });
  const start = { ...replay.start, scene: fitted?.state.checkpoint.scenes.first ?? replay.start.scene, overrides };
  return {
    files,
    recording: { start, origin: fitted?.state, kindIds, log, end: replay.end, hashes },
    arithmetic,
    problems: [...problems],
  };
}

function fitsGame(entry: LogEntry, game: Game, vocabulary: Vocabulary, kindIds: KindIds): boolean {
  const { settings, kinds, sprites } = vocabulary;
  if ((entry.player ?? 0) >= game.players) return false;
  if (entry.type === 'join' || entry.type === 'leave') return true;
  if (entry.type === 'action') return entry.actions.every((action) => Object.hasOwn(game.actions, action));
  if (entry.type === 'command') return Object.hasOwn(game.commands, entry.name);
  if (entry.type === 'patch') return Object.hasOwn(fittingValues(settings, { [entry.path]: entry.value }), entry.path);
  if (entry.type === 'pointer' || entry.action === 'destroy' || entry.action === 'drag') return true;
  if (entry.action === 'paint') return vocabulary.grids.has(entry.grid);
  if (entry.action === 'data') return hasRoot(game, entry.root);
  const kind =
    entry.action === 'spawn'
      ? entry.kind
      : Object.keys(kindIds).find((name) => kindIds[name] === kindIdOf(entry.handle));
  const fields = kinds.get(kind ?? '');
  return (
    fields !== undefined &&
    Object.entries(entry.values).every(
      ([name, value]) => fields.has(name) && fitsField(vocabulary, fields.get(name)!, value),
    ) &&
    (entry.action !== 'spawn' ||
      Object.keys(entry.json ?? {}).every((name) => vocabulary.compounds.get(kind!)!.has(name))) &&
    sprites.includes(entry.sprite ?? 'disc')
  );
}

function hasRoot({ variables, features, kinds }: Game, root: DataRoot): boolean {
  if ('variable' in root) return Object.hasOwn(variables, root.variable);
  if ('feature' in root) return features.some(({ name }) => name === root.feature);
  return kinds.some(({ compounds }) => Object.hasOwn(compounds, root.field));
}

function fitsField({ settings, scenes }: Vocabulary, field: FieldDescription, value: unknown): boolean {
  if (field.name === 'path' || Array.isArray(value)) return field.name === 'path' && Array.isArray(value);
  try {
    if (isCoded(field)) checkFieldValue('', field, value, scenes);
    else if (!isLink(field, value)) checkAmount(settings, value as Amount);
    return true;
  } catch {
    return false;
  }
}
