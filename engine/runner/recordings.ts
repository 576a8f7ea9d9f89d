// Runners from replays and saved games, and back. The worker loads this when one of them first needs it.
import type { GameFiles } from '../assets/game-files.ts';
import { InputError, withPlace } from '../config/input-error.ts';
import type { SourceFile } from '../formats/source-file.ts';
import { emptyLog } from '../history/recording/event-log.ts';
import { noHashes } from '../history/recording/hash-log.ts';
import type { StoredState } from '../history/recording/recording.ts';
import { readSavedGame, writeSavedGame } from '../history/recording/saved-game-file.ts';
import { fitReplay } from '../history/replays.ts';
import { fitSavedState, listIncompatibilities } from '../history/saves/fit.ts';
import { savedStateWithScene } from '../history/saves/saved-state.ts';
import type { Game } from '../sim/game/game.ts';
import { SceneLibrary } from '../sim/scenes/scene-library.ts';
import { Runner } from './runner.ts';

export { savedGameSteps, writeSavedGame } from '../history/recording/saved-game-file.ts';
export { replayOf } from '../history/replays.ts';

/** A runner at the beginning of a replay. `problems` says what of it the game can no longer take, and was left out. */
export function openReplay(game: Game, own: GameFiles, file: SourceFile): { runner: Runner; problems: string[] } {
  const { files, recording, arithmetic, problems } = fitReplay(game, own, file);
  const runner = withPlace(
    () => file.path,
    () => new Runner(game, files, recording),
  );
  runner.timeline.replay = { isChecked: recording.hashes.noted.length > 0, arithmetic };
  return { runner, problems };
}

/** The world as it is, or as it was before a fault. Writing that takes much longer. */
export function stateToSave({ library, simulation, isBroken, beforeFault, player }: Runner): StoredState {
  const checkpoint = isBroken ? beforeFault : simulation.checkpoint();
  if (!checkpoint) throw new InputError('the game stopped in the middle of a tick, so there is no state to save.');
  return { ...savedStateWithScene(library, checkpoint), ...(player > 0 && { player }) };
}

export const savedGameOf = (runner: Runner): string => writeSavedGame(stateToSave(runner));

/** A runner that has all of a saved game. If the game can't take all of it, this throws and names what does not fit. */
export function openSavedGame(game: Game, files: GameFiles, file: SourceFile, seed: number): Runner {
  const stored = readSavedGame(file, game.name);
  return withPlace(
    () => `${file.path} can't be resumed`,
    () => {
      const { state: origin, incompatibilities } = fitSavedState(new SceneLibrary(game, files), stored);
      if (incompatibilities.length > 0)
        throw new InputError(
          `${listIncompatibilities(incompatibilities)}. The game's "migrations" can say what became of ${incompatibilities.length > 1 ? 'these' : 'it'}.`,
        );
      const { ticks: end, scenes } = origin.checkpoint;
      const start = { scene: scenes.first, seed, overrides: {} };
      const runner = new Runner(game, files, { start, origin, end, log: emptyLog(), hashes: noHashes() });
      runner.player =
        runner.simulation.players.all.find(({ number }) => number === stored.player)?.number ?? runner.player;
      return runner;
    },
  );
}
