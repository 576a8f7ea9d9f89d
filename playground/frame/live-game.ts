// A game whose code keeps changing. Code that fails or hangs gives way to the code before it.
import type { GameFolder } from '../../engine/assets/game-files.ts';
import { reload } from '../../engine/player/files/hot-reload.ts';
import { mount } from '../../engine/player/mount.ts';
import type { MountOptions } from '../../engine/player/options.ts';
import type { Player } from '../../engine/player/player.ts';
import { SilentWorkerError } from '../../engine/player/run/worker-link.ts';
import type { Handover } from '../../engine/protocol/history.ts';
import { READY } from '../../engine/protocol/ready.ts';
import { MOST_MESSAGE_LENGTH, type FromFrame } from '../messages.ts';
import type { Files } from '../work.ts';

const LOADING_MS = 5000;
/** Code that fails within so many ticks is taken back with all that it did. */
const TRIAL_TICKS = 120;
const ENDLESS = 'The code did not finish in time, so it was stopped. Is there an endless loop?';
const SUPERSEDED = new Error('Newer code has come.');

const clipped = (text: unknown) => String(text).slice(0, MOST_MESSAGE_LENGTH);

export class LiveGame {
  private player!: Player;
  /** The newest code. `script` is what a new worker runs, and `earlier` what ran before that with no fault. */
  private wanted: string;
  private earlier?: string;
  /** The run from before the newest code, if that code dropped a part of the world. */
  private whole?: Handover;
  /** The stack of what a worker threw as it loaded. */
  private loadingStack = '';
  private attempt = new AbortController();
  private turn = Promise.resolve();
  private readonly changedArt = new Set<string>();

  constructor(
    private readonly engine: () => Blob,
    private script: string,
    private readonly files: Files,
    private readonly tell: (message: FromFrame) => void,
  ) {
    this.wanted = script;
  }

  async mount(container: HTMLElement, options: MountOptions): Promise<Player> {
    const files = Object.fromEntries(
      [...this.files].map(([path, bytes]) => [path, URL.createObjectURL(new Blob([bytes]))]),
    );
    const player = (this.player = await mount(container, { worker: () => this.launch(), files, folder: '' }, options));
    const { link } = player.parts.client;
    const { onFailure } = link;
    link.onFailure = (error) => (error instanceof SilentWorkerError ? this.leaveLoop() : onFailure?.(error));
    let told: string | undefined;
    player.onFrame(({ snapshot: { fault } }) => {
      if (fault && fault.message !== told) this.leaveFault(fault);
      told = fault?.message;
    });
    return player;
  }

  takeCode(script: string): void {
    this.wanted = script;
    this.attempt.abort(SUPERSEDED);
    this.inTurn(async () => {
      const { script: before, player } = this;
      const wasSound = !player.run.snapshot.fault;
      if (script !== this.wanted) return;
      const { recovery, graphics } = player.parts;
      const [run, art] = [recovery.handover(), graphics.art];
      const { restarted, dropped } = await this.swapTo(script);
      if (wasSound && script !== before)
        [this.earlier, this.whole] = [before, dropped && art === graphics.art ? run : undefined];
      const note = restarted
        ? `The game began again, because ${restarted.replace(/^it holds/, 'the change bears on')}`
        : dropped && `The world lost what no longer fits: ${dropped}.`;
      this.tell({ type: 'playing', note: note && clipped(note) });
    });
  }

  takeArt(path: string, bytes: Uint8Array<ArrayBuffer>): void {
    this.files.set(path, bytes);
    this.changedArt.add(path);
    this.takeCode(this.wanted);
  }

  restart(): void {
    this.inTurn(() => this.player.restart().then(() => this.player.resume()));
  }

  /** The game's code comes first in its worker's file, so the lines of a stack are its own. */
  report(error: unknown, hasEnded = false): void {
    const { message, stack = '' } = error as Partial<Error>;
    const lines = [...`${this.loadingStack}\n${stack}`.matchAll(/blob:\S*:(\d+):\d+/g)].map(([, line]) => Number(line));
    const line = lines.find((each) => each <= this.wanted.split('\n').length);
    this.tell({
      type: 'fault',
      message: clipped(error instanceof SilentWorkerError ? ENDLESS : message),
      line,
      hasEnded,
    });
  }

  private inTurn(work: () => Promise<unknown>): void {
    this.turn = this.turn.then(work).then(
      () => {},
      (error) => void (error !== SUPERSEDED && this.report(error)),
    );
  }

  private async swapTo(script: string) {
    const [before, [art]] = [this.script, this.changedArt];
    const folder: GameFolder = {
      prefix: '',
      files: [...this.files.keys()],
      read: async (path) => this.files.get(path)!,
    };
    [this.script, this.attempt] = [script, new AbortController()];
    try {
      const takeover = await reload(this.player.parts, folder, art, this.attempt.signal);
      this.changedArt.delete(art);
      return takeover;
    } catch (error) {
      this.script = before;
      throw error;
    }
  }

  private leaveFault(fault: { message: string; stack?: string }): void {
    const { earlier, script, whole, player } = this;
    this.earlier = undefined;
    if (script === this.wanted) this.report(fault);
    if (earlier === undefined) return;
    this.inTurn(async () => {
      if (this.script !== script) return;
      if (!whole || player.run.snapshot.tick > whole.tick + TRIAL_TICKS) return void (await this.swapTo(earlier));
      this.script = earlier;
      await player.parts.recovery.restore(whole);
      await this.swapTo(earlier); // which tells the editor of the kinds that are back
    });
  }

  private leaveLoop(): void {
    const { earlier, wanted, player } = this;
    this.earlier = undefined;
    this.report(new SilentWorkerError(), earlier === undefined);
    if (earlier === undefined) return;
    this.inTurn(async () => {
      const stuck = this.script;
      this.script = earlier;
      await player.parts.recovery.restore();
      await player.resume();
      if (wanted !== stuck) this.takeCode(this.wanted);
    });
  }

  private launch(): Worker {
    const { attempt, script, engine } = this;
    const file = new Blob(['const loadGame = async (require, exports) => {', script, '\n};\n', engine()], {
      type: 'text/javascript',
    });
    const worker = new Worker(URL.createObjectURL(file));
    const patience = setTimeout(() => attempt.abort(new Error(ENDLESS)), LOADING_MS);
    this.loadingStack = '';
    worker.addEventListener('error', ({ lineno }) => (this.loadingStack ||= `blob::${lineno}:0`));
    worker.addEventListener('message', (event) => {
      const { log, stack } = event.data ?? {};
      if (event.data === READY) clearTimeout(patience);
      if (log === undefined && stack === undefined) return;
      event.stopImmediatePropagation(); // or a loop that logs would count as an answer
      if (stack !== undefined) this.loadingStack = String(stack);
      else this.tell({ type: 'log', text: clipped(log) });
    });
    return worker;
  }
}
