// Runs to and from files. The worker loads this when a replay or a saved game first needs it.
import type { GameFiles } from '../assets/game-files.ts';
import { checkAmount, type Amount } from '../config/amount.ts';
import { InputError, withPlace } from '../config/input-error.ts';
import { defaultsOf, fittingValues } from '../config/values.ts';
import { hashOf } from '../formats/hash.ts';
import type { SourceFile } from '../formats/source-file.ts';
import type { LogEntry } from '../formats/events.ts';
import { readReplay, writeReplay, type Replay } from '../formats/replay.ts';
import { readSavedGame, writeSavedGame } from '../formats/saved-game.ts';
import { readScene, type Vocabulary } from '../formats/scene.ts';
import type { Game } from '../sim/rules/game.ts';
import { kindIndexOf } from '../sim/entities/pool.ts';
import { saveState } from '../history/saved-state.ts';
import { SceneLibrary } from '../sim/scenes/scene-library.ts';
import { Sprites } from '../sim/drawing/sprites.ts';
import { Runner } from './runner.ts';

/** The whole run, wherever it stands. One that ended in a fault goes on into the tick that failed. */
export function replayOf(runner: Runner, hasFault = false): string {
  const { game, files, simulation, isInPast } = runner;
  const recording = runner.recording();
  return writeReplay({
    ...recording,
    end: recording.end + Number(hasFault && !isInPast),
    hash: hasFault || isInPast ? undefined : simulation.hash(),
    game: game.name,
    assets: hashOf(files.manifest),
    config: { ...defaultsOf(simulation.config.settings), ...simulation.library.tuning },
    scenes: Object.fromEntries([...runner.visited].map((name) => [name, files.scenes.get(name)!.text])),
  });
}

/** A runner at the beginning of a replay. `problems` says what of it the game as it is now can't take, and was left out. */
export function openReplay(
  game: Game,
  own: GameFiles,
  file: SourceFile,
): { runner: Runner; replay: Replay; problems: string[] } {
  const replay = readReplay(file, game.name);
  const { vocabulary } = new SceneLibrary(
    game,
    { ...own, tuning: undefined },
    new Sprites(own.manifest, game.tickRate),
  );
  const problems = new Set<string>();
  if (replay.assets !== hashOf(own.manifest)) problems.add('The art has changed since it was recorded.');

  const [config, overrides] = [replay.config, replay.start.overrides].map((values) => {
    const fitting = fittingValues(vocabulary.settings, values);
    for (const path in values)
      if (!Object.hasOwn(fitting, path)) problems.add(`The game no longer takes its value of ${path}.`);
    return fitting;
  });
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
  const log = replay.log.filter((entry) => {
    const fits = fitsGame(entry, game, vocabulary);
    if (!fits) problems.add(`The game no longer takes a ${entry.type} in its log.`);
    return fits;
  });
  const tuning = { path: file.path, text: JSON.stringify({ format: 'emberfield-tuning', version: 1, config }) };
  const endsOnTick = replay.hash !== undefined && log.at(-1)?.tick !== replay.end;
  const hashes: Replay['hashes'] = endsOnTick ? [...replay.hashes, [replay.end, replay.hash!]] : replay.hashes;
  const recording = { ...replay, start: { ...replay.start, overrides }, log, hashes };
  const runner = withPlace(
    () => file.path,
    () => Runner.of(game, { ...own, scenes, tuning }, recording),
  );
  return { runner, replay, problems: [...problems] };
}

function fitsGame(entry: LogEntry, game: Game, { settings, kinds, sprites }: Vocabulary): boolean {
  if (entry.type === 'action') return entry.actions.every((action) => Object.hasOwn(game.actions, action));
  if (entry.type === 'command') return Object.hasOwn(game.commands, entry.name);
  if (entry.type === 'patch') return Object.hasOwn(fittingValues(settings, { [entry.path]: entry.value }), entry.path);
  if (entry.type === 'pointer' || entry.action === 'destroy') return true;
  const fields = kinds.get(entry.action === 'spawn' ? entry.kind : game.kinds[kindIndexOf(entry.handle)]?.name);
  return (
    fields !== undefined &&
    Object.entries(entry.values).every(([name, amount]) => fields.has(name) && resolves(settings, amount)) &&
    sprites.includes(entry.sprite ?? 'disc')
  );
}

function resolves(settings: Vocabulary['settings'], amount: Amount): boolean {
  try {
    checkAmount(settings, amount);
    return true;
  } catch {
    return false;
  }
}

export function savedGameOf({ simulation }: Runner): string {
  return writeSavedGame(saveState(simulation));
}

export function openSavedGame(game: Game, files: GameFiles, file: SourceFile, seed: number): Runner {
  const origin = readSavedGame(file, game.name);
  const { ticks, scenes } = origin.checkpoint;
  const recording = { start: { scene: scenes.first, seed, overrides: {} }, origin, log: [], end: ticks, hashes: [] };
  return withPlace(
    () => `${file.path} can't be resumed`,
    () => Runner.of(game, files, recording),
  );
}
