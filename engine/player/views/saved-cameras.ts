// The person's cameras are no part of the state, so the page writes them into a saved game's header, and the worker passes over them.
import { HEAD_BYTES } from '../../formats/source-file.ts';
import type { CameraPose } from '../../protocol/view.ts';
import type { GameRun } from '../run/game-run.ts';

/** What a saved game needs of a camera. */
interface SavedCamera {
  readonly pose: CameraPose;
  moveTo(pose: CameraPose): void;
}

/** Each run's cameras, in the order in which they were made. */
const all = new WeakMap<GameRun, Set<SavedCamera>>();

/** Only the file's start is read, because the rest may be hundreds of megabytes. */
function posesIn(saved: string): unknown[] {
  const list = /"cameras"\s*:\s*(\[[^\]]*\])/.exec(saved.slice(0, HEAD_BYTES))?.[1];
  try {
    return JSON.parse(list ?? '[]');
  } catch {
    return []; // the game is whole without them
  }
}

function isPose(value: unknown): value is CameraPose {
  const { x, y, zoom } = Object(value);
  return [x, y, zoom].every(Number.isFinite);
}

function camerasOf(run: GameRun): Set<SavedCamera> {
  if (all.has(run)) return all.get(run)!;
  const cameras = new Set<SavedCamera>();
  all.set(run, cameras);
  run.finishSave = (saved) =>
    saved.replace(',"state":', `,"cameras":${JSON.stringify([...cameras].map(({ pose }) => pose))},"state":`);
  run.onOpened.add((saved = '') => {
    const poses = posesIn(saved);
    for (const camera of cameras) {
      const pose = poses.shift();
      if (isPose(pose)) camera.moveTo(pose);
    }
  });
  return cameras;
}

/** Saved games keep a camera's place and zoom, and give them back, until the signal aborts. */
export function keepInSaves(run: GameRun, camera: SavedCamera, signal: AbortSignal): void {
  const cameras = camerasOf(run).add(camera);
  signal.addEventListener('abort', () => cameras.delete(camera));
}
