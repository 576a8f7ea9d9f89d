import { describeDifference } from '../../formats/digests.ts';
import { readUpload, watchDrops } from '../../page/uploads.ts';
import type { HistoryStatus } from '../../protocol/history.ts';
import type { GameRun } from '../run/game-run.ts';
import type { Stage } from '../screen/stage.ts';

/** What there is to say of a run that is checked against a recording. */
function reportOf({ difference, verdict, end, isHeldAtEnd }: HistoryStatus): string | undefined {
  const ending = `The replay ended at tick ${end.toLocaleString('en-US')}`;
  const differs = difference && `The run differs from the recording, first in ${describeDifference(difference)}.`;
  if (!verdict) return differs;
  const outcome = { matches: ', and matches the recording.', unchecked: ', unchecked.', differs: `. ${differs}` };
  return `${ending}${outcome[verdict]}${isHeldAtEnd ? "\nA press of the game's keys plays on." : ''}`;
}

/** Takes replays and saved games that are dropped on `target`, and says how a replay goes for as long as that holds. */
export function watchRecordings(run: GameRun, stage: Stage, target: HTMLElement, signal: AbortSignal): void {
  let toast: HTMLElement | undefined;
  let told: { run: number; report?: string } = { run: 0 };
  const warn = (error: Error) => (toast = stage.notify(error.message, 12, 'alert'));
  const open = async (upload: File) => run.openRecording(await readUpload(upload));
  watchDrops(target, (upload) => void open(upload).catch(warn), { signal });

  run.onReplay.add((name, problems) => {
    const lines = [told.report ?? `Playing ${name}. A press of the game's keys takes over.`, ...problems];
    toast = stage.notify(lines.join('\n'), 6 + problems.length * 6);
  });
  run.onSnapshot.add(({ history }) => {
    const report = reportOf(history);
    if (report === told.report && history.run === told.run) return;
    told = { run: history.run, report };
    toast?.remove();
    if (report) toast = stage.notify(report);
  });
}
