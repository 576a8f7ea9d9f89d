import type { GameFiles } from '../assets/game-files.ts';
import { InputError } from '../config/input-error.ts';
import type { LoadCheck } from '../protocol/editing.ts';
import type { Game } from '../sim/game/game.ts';
import { Runner } from './runner.ts';

const grouped = (number: number) => number.toLocaleString('en-US');

/** Starts a scene from these files and nothing else, as the next visit would, and says what stops it or does not fit. */
export function checkLoad(game: Game, files: GameFiles, scene: string, seed: number): LoadCheck {
  try {
    const { simulation } = Runner.start(game, files, { scene, seed });
    const shortfalls = simulation.world.entities.pools
      .filter(({ refused }) => refused > 0)
      .map(
        ({ kind, alive, refused }) =>
          `The capacity of ${kind.name} has room for only ${grouped(alive)} of ${grouped(alive + refused)}.`,
      );
    simulation.retire();
    return { shortfalls };
  } catch (error) {
    return { fault: { message: (error as Error).message, isInFile: error instanceof InputError }, shortfalls: [] };
  }
}
