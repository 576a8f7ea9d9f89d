import type { GameFiles } from '../assets/game-files.ts';
import { InputError } from '../config/input-error.ts';
import type { LoadFault } from '../protocol/editing.ts';
import type { Game } from '../sim/rules/game.ts';
import { Runner } from './runner.ts';

/** Starts a scene from these files and nothing else, as the next visit would, and says what stops it. */
export function findLoadFault(game: Game, files: GameFiles, scene: string, seed: number): LoadFault | undefined {
  try {
    Runner.start(game, files, { scene, seed });
    return undefined;
  } catch (error) {
    return { message: (error as Error).message, isInFile: error instanceof InputError };
  }
}
