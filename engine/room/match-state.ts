// A match as one peer gives it to another: the world now, and the replay that led there.
import { InputError } from '../config/input-error.ts';
import { hashOf } from '../formats/hash.ts';
import { flatten, unflatten } from '../history/recording/flat-state.ts';
import { writeReplay, type Replay } from '../history/recording/replay-file.ts';
import { fitReplay, replayDataOf } from '../history/replays.ts';
import { fitSavedState, listIncompatibilities } from '../history/saves/fit.ts';
import { savedStateOf, type SavedState } from '../history/saves/saved-state.ts';
import { Runner } from '../runner/runner.ts';
import type { Checkpoint } from '../sim/simulation.ts';
import { MAX_PIECES, PIECE_BYTES } from '../wire/limits.ts';

interface MatchState {
  replay: Replay;
  state: SavedState;
  applied: number;
  hash: string;
}

const CHECK_BYTES = 16;

export function packMatch(runner: Runner): Uint8Array {
  const { applied, ...checkpoint } = runner.checkpoint();
  foldMovement(checkpoint, -1);
  const state = savedStateOf(runner.library, checkpoint);
  const flat = flatten({ replay: replayDataOf(runner), state, applied, hash: runner.hash() } satisfies MatchState);
  if (flat.length + CHECK_BYTES > MAX_PIECES * PIECE_BYTES)
    throw new InputError(`the game has ${Math.ceil(flat.length / 1e6)} MB, and a room passes on at most 268 MB.`);
  const bytes = new Uint8Array(flat.length + CHECK_BYTES);
  inPlanes(flat, bytes, true);
  bytes.set(new TextEncoder().encode(hashOf(flat)), flat.length);
  return bytes;
}

/** A new runner of the same game as `own`, in the match's present. It is checked as a replay and a saved game are. */
export function unpackMatch(own: Runner, bytes: Uint8Array): Runner {
  const flat = new Uint8Array(bytes.length - CHECK_BYTES);
  inPlanes(flat, bytes, false);
  if (hashOf(flat) !== new TextDecoder().decode(bytes.subarray(flat.length))) throw new InputError('it is damaged.');
  const { replay, state, applied, hash } = unflatten(flat) as MatchState;
  const { files, recording } = fitReplay(own.game, own.files, { path: 'the match', text: writeReplay(replay) });
  const runner = new Runner(own.game, { ...files, scenes: own.files.scenes }, recording);
  foldMovement(state.checkpoint, 1);
  const fitted = fitSavedState(runner.library, state);
  if (fitted.incompatibilities.length > 0) throw new InputError(`${listIncompatibilities(fitted.incompatibilities)}.`);
  runner.goTo({ ...fitted.state.checkpoint, applied });
  for (const scene of Object.keys(replay.scenes)) if (own.files.scenes.has(scene)) runner.visited.add(scene);
  if (runner.simulation.ticks !== recording.end || runner.hash() !== hash)
    throw new InputError('it is not the world that it claims to be.');
  return runner;
}

/** Peers who lose their connections together stand no more seconds apart than this. */
const SLACK_SECONDS = 2;

/** Whether `own` has something that is worth saving when `next` takes its place. */
export function losesProgress(own: Runner, next: Runner, isSameMatch: boolean): boolean {
  if (isSameMatch) return own.simulation.ticks - next.simulation.ticks > SLACK_SECONDS * own.game.tickRate;
  return own.origin !== undefined || own.timeline.entries().some(({ type }) => type !== 'pointer');
}

/** Takes each position's bits from those of the position before it, or with 1 adds them again. What is left is small, and packs well. */
function foldMovement({ world }: Checkpoint, sign: 1 | -1): void {
  for (const { columns } of Object.values(world.entities.pools)) {
    for (const pair of [
      [columns.x, columns.previousX],
      [columns.y, columns.previousY],
    ]) {
      const [now, before] = pair.map(({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length));
      for (let row = 0; row < before.length; row++) before[row] += now[row] * sign;
    }
  }
}

/** Lays the first bytes of all words together, then the second and so on, or puts them back. A column's high bytes barely change. */
function inPlanes(flat: Uint8Array, planes: Uint8Array, isPacking: boolean): void {
  const words = flat.length / 4;
  for (let plane = 0; plane < 4; plane++) {
    const first = plane * words;
    if (isPacking) for (let word = 0; word < words; word++) planes[first + word] = flat[word * 4 + plane];
    else for (let word = 0; word < words; word++) flat[word * 4 + plane] = planes[first + word];
  }
}
