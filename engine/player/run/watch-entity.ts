import type { SeenEntity } from '../../protocol/service.ts';
import type { GameRun } from './game-run.ts';

/** Only one question is on its way at a time, so a slow worker gets no pile of them. */
export function watchEntity(
  run: GameRun,
  handle: number,
  listener: (entity: SeenEntity | undefined) => void,
): () => void {
  let [isAsking, isBehind, isOver] = [false, false, false];
  async function ask(): Promise<void> {
    isBehind = isAsking;
    if (isAsking) return;
    isAsking = true;
    // A worker that is gone is reported once, by `Recovery`.
    const answer = await run.call('look', handle).catch(() => null);
    isAsking = false;
    if (isOver) return;
    if (isBehind) void ask();
    if (answer !== null) listener(answer);
  }
  const stopListening = run.onSnapshot.add(() => void ask());
  void ask();
  return () => {
    isOver = true;
    stopListening();
  };
}
