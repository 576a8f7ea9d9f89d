import type { TimedSnapshot } from '../protocol/snapshot.ts';
import { download } from './download.ts';
import { showFailure } from './failure.ts';
import type { PlayerHost } from './player-parts.ts';
import { SilentWorkerError, WorkerLink } from './worker-link.ts';

/** A worker that is lost again within this many seconds of the game is lost to the game's own fault. */
const REPEAT_SECONDS = 10;
const GPU_TRIES = 10;

/** Replaces a lost GPU. Tells the person of a fault in the game or a lost worker, and offers the ways out. */
export class Recovery {
  private box?: HTMLElement;
  private shownFault?: string;
  private restoredAt = -Infinity;

  constructor(private readonly player: PlayerHost) {
    const { link } = player.parts.client;
    link.onFailure = (error) => (error ? this.offer(error) : this.show());
    link.onProgress = (progress) =>
      player.parts.stage.notify(
        progress && `Tick ${progress.tick.toLocaleString('en-US')} of ${progress.goal.toLocaleString('en-US')}…`,
      );
  }

  follow({ fault }: TimedSnapshot): void {
    if (fault?.message === this.shownFault) return;
    this.shownFault = fault?.message;
    if (!fault) return this.show();
    const { player } = this;
    console.error(fault.stack ?? fault.message);
    this.show(fault.message, {
      Restart: () => void player.restart().catch((error) => this.halt(error)),
      'Save replay': () => void player.replay().then((text) => this.offerFile(text)),
    });
  }

  /** After a lost context or device, only a new renderer works. The GPU may need some tries to come back. */
  watchGpu(): void {
    const { player } = this;
    const renew = (tries: number) => {
      const retry = (error: unknown) => (tries < GPU_TRIES ? setTimeout(renew, 1000, tries + 1) : this.halt(error));
      if (!player.lifetime.signal.aborted)
        player.openRenderer().then((renderer) => player.useRenderer(renderer), retry);
    };
    player.parts.renderer.onLoss = () => renew(1);
  }

  /** Ends the game after a failure from which nothing can go on. */
  halt(error: unknown): void {
    const reason = error instanceof Error ? error : new Error(String(error));
    console.error(error);
    this.player.loop.stop(reason);
    this.player.parts.client.end(reason);
    this.show(reason, {
      'Save replay': () =>
        void import('./journal-replay.ts').then(({ journalReplay }) => this.offerFile(journalReplay(this.player))),
    });
  }

  private offer(error: Error): void {
    const { loop, parts, game } = this.player;
    loop.abandon(error);
    if (Math.abs(loop.snapshot.history.end - this.restoredAt) < REPEAT_SECONDS * game.tickRate)
      return this.repeat(error);
    const Restore = () => void this.restore().catch((failure) => this.repeat(failure));
    if (!(error instanceof SilentWorkerError)) return this.show(error, { Restore });
    const Wait = () => (parts.client.link.wait(), this.show());
    this.show(
      `${error.message} It may stand at a breakpoint, or be stuck. Restore starts a new one at tick ${loop.snapshot.tick}.`,
      { Wait, Restore },
    );
  }

  private repeat({ message }: Error): void {
    this.halt(
      new Error(
        `${message} This happened again after tick ${this.player.loop.snapshot.tick}, so the game has stopped.`,
      ),
    );
  }

  private async restore(): Promise<void> {
    const { player } = this;
    const { client, files, view } = player.parts;
    const handover = player.loop.journal.handover(files.manifest);
    const next = new WorkerLink(view.worker());
    this.show();
    this.restoredAt = handover.recording.end;
    await client.replace(next, (old) => (old.stop(), next.call('takeOver', handover)));
    player.controls.reset();
    player.focus();
    if (player.shown.snapshot.isPreview) for (const listener of player.reloadListeners) listener();
  }

  private offerFile(text: string): void {
    download({ path: `${this.player.game.name}.replay.json`, text });
  }

  private show(error?: unknown, remedies?: Record<string, () => void>): void {
    this.box?.remove();
    this.box = error === undefined ? undefined : showFailure(this.player.parts.stage.root, error, remedies);
  }
}
