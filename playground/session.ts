// One piece of work, and the sandbox that plays it. It needs no part of the page but the frame's place.
import { Stored } from '../engine/page/storage.ts';
import type { Fault } from './compile.ts';
import { canCompile, loadCompiler, scriptOf } from './compiler.ts';
import { keepDraft } from './drafts.ts';
import type { FromFrame } from './messages.ts';
import { Sandbox } from './sandbox.ts';
import { EDITED_FILE, readArt, type Work } from './work.ts';

/** The pause in typing after which the code is tried. */
const TYPING_MS = 250;
/** Code that the page has outlived for this long is not what would bring it down. */
const TRIAL_MS = 3000;

export interface SessionHost {
  readonly stage: HTMLElement;
  /** The work's files, or whether it runs, have changed. */
  refresh(): void;
  showFault(fault?: Fault): void;
  say(text: string): void;
  log(text: string): void;
  download(name: string, text: string): void;
}

export class Session {
  sandbox?: Sandbox;
  /** The person has stopped it, so an edit does not start it. */
  isStopped = false;
  /** Set while the game can't start for want of the compiler. */
  compiler?: 'loading' | 'failed';
  private typing?: ReturnType<typeof setTimeout>;
  private trial?: ReturnType<typeof setTimeout>;
  /** The code that the game was last sent, or nothing while the newest does not compile. */
  private sent?: string;
  /** The origin of the work that was running when the page last ended without notice. */
  private readonly suspect = new Stored<string>('playground/suspect', (value) => typeof value === 'string', '');

  constructor(
    private readonly origin: string,
    readonly work: Work,
    private readonly host: SessionHost,
  ) {
    addEventListener('pagehide', () => (this.suspect.value = ''));
  }

  /** Whether the game runs, or is about to. */
  get isRunning(): boolean {
    return this.sandbox !== undefined || this.compiler === 'loading';
  }

  begin(): void {
    if (this.suspect.value !== this.origin) return this.run();
    this.stop();
    this.host.say('The page ended the last time that this ran, so it waits for Run.');
  }

  /** Starts the game from its beginning, in a new frame. */
  run(): void {
    this.end(false);
    if (!canCompile(this.work.code)) return void this.runOnceLoaded();
    const script = this.compiled();
    if (script === undefined) return;
    this.sandbox = new Sandbox(script, this.work.files, (message) => this.hear(message));
    this.host.stage.append(this.sandbox.frame);
    this.host.refresh();
  }

  restart(): void {
    if (this.sandbox?.isPlaying) this.sandbox.tell({ type: 'restart' });
    else this.run();
  }

  stop(): void {
    this.end(true);
  }

  edit(code: string): void {
    this.work.code = code;
    this.keep('code');
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.sendCode(), TYPING_MS);
  }

  sendCode(): void {
    clearTimeout(this.typing);
    if (this.isStopped) return;
    if (!this.sandbox?.isPlaying) return this.run();
    if (!canCompile(this.work.code))
      return void loadCompiler().then(
        () => this.sendCode(),
        (error: Error) => this.host.say(error.message),
      );
    const script = this.compiled();
    if (script !== undefined) this.sandbox.tell({ type: 'code', script });
  }

  async addArt(uploads: Iterable<File>): Promise<void> {
    for (const upload of [...uploads]) {
      try {
        const [path, bytes] = await readArt(upload);
        this.work.files.set(path, bytes);
        this.keep('files');
        if (this.sandbox?.isPlaying) this.sandbox.tell({ type: 'art', path, bytes });
        else this.sendCode();
        const use = `Name it in the game's assets, as in images: { thing: '${path}' }, and give a kind the sprite 'thing'.`;
        this.host.log(`Added ${path}. ${this.work.code.includes(path) ? '' : use}`);
      } catch (error) {
        this.host.log((error as Error).message);
      }
    }
  }

  remove(path: string): void {
    this.work.files.delete(path);
    this.keep('files');
    if (!this.isStopped) this.run();
  }

  private end(isStopped: boolean): void {
    clearTimeout(this.typing);
    this.sandbox?.dispose();
    this.compiler = undefined;
    [this.sandbox, this.isStopped, this.suspect.value] = [undefined, isStopped, ''];
    this.host.refresh();
  }

  /** A Stop or another start in the meantime calls it off. */
  private async runOnceLoaded(): Promise<void> {
    this.compiler = 'loading';
    this.host.refresh();
    const error = await loadCompiler().catch((thrown: Error) => thrown);
    if (this.compiler !== 'loading') return;
    if (!error) return this.run();
    this.compiler = 'failed';
    this.host.refresh();
    this.host.say(error.message);
  }

  private compiled(): string | undefined {
    const script = scriptOf(this.work.code);
    this.host.showFault(typeof script === 'string' ? undefined : script);
    if (typeof script !== 'string') return (this.sent = undefined);
    clearTimeout(this.trial);
    this.suspect.value = this.origin;
    return (this.sent = script);
  }

  private keep(part: keyof Work): void {
    keepDraft(this.origin, this.work, part).catch(() =>
      this.host.say("This browser can't keep your work. Use Share or Download."),
    );
    if (part === 'files') this.host.refresh();
  }

  private hear(message: FromFrame): void {
    const { host } = this;
    if (message.type === 'playing' || message.type === 'fault') {
      clearTimeout(this.trial);
      this.trial = setTimeout(() => (this.suspect.value = ''), TRIAL_MS);
    }
    switch (message.type) {
      case 'playing':
        if (this.sent !== undefined) host.showFault();
        if (message.note) host.log(message.note);
        return host.refresh();
      case 'fault':
        if (message.hasEnded) this.end(false);
        if (message.hasEnded && this.work.files.has(message.message.split(':')[0]))
          message.message += ' Change the code back, or remove that file below.';
        return this.sent === undefined ? undefined : host.showFault(message);
      case 'log':
        return host.log(message.text);
      case 'edited':
        return this.takeEdited(message.files);
      case 'drop':
        return void this.addArt(message.files);
      case 'download':
        // A click in the frame counts for the page too.
        if (navigator.userActivation.isActive) host.download(message.name, message.text);
    }
  }

  private takeEdited(edited: [path: string, text: string][]): void {
    const { files } = this.work;
    const before = [...files].filter(([path]) => EDITED_FILE.test(path));
    if (
      JSON.stringify(before.map(([path, bytes]) => [path, new TextDecoder().decode(bytes)])) === JSON.stringify(edited)
    )
      return;
    for (const [path] of before) files.delete(path);
    for (const [path, text] of edited) files.set(path, new TextEncoder().encode(text));
    this.keep('files');
  }
}
