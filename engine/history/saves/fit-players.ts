import { usualName } from '../../formats/events.ts';
import type { Game } from '../../sim/game/game.ts';
import type { InputCheckpoint } from '../../sim/rules/input.ts';
import type { Checkpoint } from '../../sim/simulation.ts';
import type { Renames } from '../../sim/rules/renames.ts';

type SavedPlayers = Pick<Checkpoint['run'], 'input' | 'players'>;

/** The players and what they hold, with the game's own seats and actions. */
export function fitPlayers(game: Game, { input, players }: SavedPlayers, renames: Renames): SavedPlayers {
  const fitInput = ({ held, pointer }: InputCheckpoint = { held: [], pointer: { x: 0, y: 0 } }): InputCheckpoint => ({
    held: Object.keys(game.actions).map((action) => [action, new Map(held).get(action) ?? 0]),
    pointer,
  });
  if (players.seats.slice(game.players).some(({ isPresent }) => isPresent))
    renames.incompatibilities.add(`it has more players than the ${game.players} that the game takes`);
  const seats = Array.from({ length: game.players }, (_, number) => {
    const seat = players.seats[number] ?? { name: usualName(number), isPresent: false };
    return { name: seat.name, isPresent: seat.isPresent, input: fitInput(seat.input) };
  });
  return { input: fitInput(input), players: { known: players.known, seats } };
}
