import { download } from '../../page/download.ts';
import { showFailure } from '../../page/failure.ts';
import type { TimedSnapshot } from '../../protocol/snapshot.ts';
import type { GameRun } from '../run/game-run.ts';
import type { SnapshotFeed } from '../run/snapshot-feed.ts';
import type { WorkerClient } from '../run/worker-client.ts';
import { SilentWorkerError, WorkerLink } from '../run/worker-link.ts';
import type { Stage } from '../screen/stage.ts';

/** A worker that is lost again within this many seconds of the game is lost to the game's own fault. */
const REPEAT_SECONDS = 10;

/** Tells the person of a fault in the game or a lost worker, and offers the ways out. */
export class Recovery {
  private box?: HTMLElement;
  private shownFault?: string;
  private restoredAt = -Infinity;

  constructor(
    private readonly client: WorkerClient,
    private readonly feed: SnapshotFeed,
    private readonly run: GameRun,
    private readonly stage: Stage,
    private readonly startWorker: () => Worker,
  ) {
    client.link.onFailure = (error) => (error ? this.offer(error) : this.show());
    client.link.onProgress = (progress) =>
      stage.notify(
        progress && `Tick ${progress.tick.toLocaleString('en-US')} of ${progress.goal.toLocaleString('en-US')}…`,
      );
    run.onSnapshot.add((snapshot) => this.follow(snapshot));
  }

  /** Ends the game after a failure from which nothing can go on. */
  readonly halt = (error: unknown): void => {
    const { feed, run } = this;
    const reason = error instanceof Error ? error : new Error(String(error));
    console.error(error);
    feed.stop(reason);
    this.client.end(reason);
    this.show(reason, {
      'Save replay': () =>
        void import('./journal-replay.ts').then(({ journalReplay }) =>
          this.offerFile(journalReplay(run, feed.journal)),
        ),
    });
  };

  private follow({ fault }: TimedSnapshot): void {
    if (fault?.message === this.shownFault) return;
    this.shownFault = fault?.message;
    if (!fault) return this.show();
    console.error(fault.stack ?? fault.message);
    this.show(fault.message, {
      Restart: () => void this.run.restart().catch(this.halt),
      'Save replay': () => void this.run.replay().then((text) => this.offerFile(text)),
      ...(fault.canSave && {
        'Save the game from before': () => void this.run.save().then((text) => this.offerFile(text, 'save')),
      }),
    });
  }

  private offer(error: Error): void {
    const { snapshot, game } = this.run;
    this.feed.abandon(error);
    if (Math.abs(snapshot.history.end - this.restoredAt) < REPEAT_SECONDS * game.tickRate) return this.repeat(error);
    const Restore = () => void this.restore().catch((failure) => this.repeat(failure));
    if (!(error instanceof SilentWorkerError)) return this.show(error, { Restore });
    const Wait = () => (this.client.link.wait(), this.show());
    this.show(
      `${error.message} It may stand at a breakpoint, or be stuck. Restore starts a new one at tick ${snapshot.tick}.`,
      { Wait, Restore },
    );
  }

  private repeat({ message }: Error): void {
    this.halt(
      new Error(`${message} This happened again after tick ${this.run.snapshot.tick}, so the game has stopped.`),
    );
  }

  /** All that a new worker needs to go on from the last snapshot. */
  handover() {
    return this.feed.journal.handover(this.run.files.manifest);
  }

  async restore(handover = this.handover()): Promise<void> {
    const { run } = this;
    const next = new WorkerLink(this.startWorker());
    this.show();
    this.restoredAt = handover.recording.end;
    await this.client.replace(next, (old) => (old.stop(), next.call('takeOver', handover)));
    run.onRestart.tell();
    this.stage.box.focus({ preventScroll: true });
    if (run.snapshot.isPreview) run.onReloaded.tell();
  }

  private offerFile(text: string, sort = 'replay'): void {
    download({ path: `${this.run.game.name}.${sort}.json`, text });
  }

  private show(error?: unknown, remedies?: Record<string, () => void>): void {
    this.box?.remove();
    this.box = error === undefined ? undefined : showFailure(this.stage.root, error, remedies);
  }
}
