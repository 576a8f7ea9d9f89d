// The playground's page: the code, the sandbox beside it, and what the person does with the work.
import { InputError, lookUp } from '../engine/config/input-error.ts';
import { downloadBlob } from '../engine/page/download.ts';
import { element, setText } from '../engine/page/element.ts';
import { CodeEditor } from './code-editor.ts';
import type { Fault } from './compile.ts';
import { loadCompiler } from './compiler.ts';
import { dropDraft, loadDraft } from './drafts.ts';
import { fragmentOf, LINK_PREFIX, SAFE_LINK_LENGTH, workIn } from './link.ts';
import { nameIn, showMenu, type Example } from './menu.ts';
import { Session } from './session.ts';
import type { Work } from './work.ts';
import './playground.css';

const MOST_LOG_LINES = 50;

const addressOf = (origin: string) =>
  origin.startsWith(LINK_PREFIX) ? `?playground${origin}` : `?playground=${origin}`;

function button(label: string, act: () => unknown, attributes: Record<string, string> = {}): HTMLButtonElement {
  return Object.assign(element('button', { type: 'button', ...attributes }, label), { onclick: act });
}

/** What the stage says while no game covers it. */
function stageTextOf({ isRunning, isStopped, compiler }: Session): string {
  if (isRunning) return 'Loading…';
  if (isStopped) return 'Stopped. Press Run.';
  if (compiler === 'failed') return 'The compiler did not load. Check your connection, and reload the page.';
  return 'The game starts once its code is mended.';
}

/** It opens the link in the address, or the example that `?playground=` names, or else the first. */
export async function showPlayground(page: HTMLElement, examples: ReadonlyMap<string, Example>): Promise<void> {
  const isShared = location.hash.startsWith(LINK_PREFIX);
  const origin = isShared
    ? location.hash
    : new URLSearchParams(location.search).get('playground') || [...examples.keys()][0];
  const openMenu = () => showMenu(examples, addressOf);
  addEventListener('hashchange', () => location.reload());
  document.title = 'Playground · Emberfield';
  try {
    const first = isShared
      ? await workIn(origin)
      : { code: await lookUp('example', origin, examples).load(), files: new Map() };
    const { code = first.code, files = new Map(first.files) } = await loadDraft(origin);
    page.append(new Playground(origin, first, { code, files }, openMenu).root);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    page.append(
      element(
        'main',
        { class: 'playground refused' },
        element('p', { role: 'alert' }, error.message),
        button('Examples', openMenu),
      ),
    );
  }
}

class Playground {
  readonly root: HTMLElement;
  readonly stage = element('section', { class: 'stage' });
  private readonly session: Session;
  private readonly editor: CodeEditor;
  private readonly fault = element('p', { role: 'alert', hidden: '' });
  private readonly notice = element('p', { role: 'status' });
  private readonly lines = element('ol', { role: 'log' });
  private readonly files = element('ul', { class: 'files', 'aria-label': 'Files' });
  private readonly toggle = button('', () => (this.session.isRunning ? this.session.stop() : this.session.run()));
  private hasTypes = false;

  constructor(
    private readonly origin: string,
    private readonly first: Work,
    work: Work,
    openMenu: () => void,
  ) {
    const session = (this.session = new Session(origin, work, this));
    const code = element('section', { class: 'code' });
    this.editor = new CodeEditor(
      code,
      work.code,
      (typed) => session.edit(typed),
      () => session.sendCode(),
    );
    const picker = element('input', { type: 'file', multiple: '', hidden: '' });
    picker.onchange = () => session.addArt(picker.files!).then(() => (picker.value = ''));
    const tuning = button('Tune', () => (tuning.ariaPressed = String(this.root.classList.toggle('is-tuning'))), {
      class: 'on-phone',
      'aria-pressed': 'false',
    });
    const bar = element(
      'header',
      {},
      element('a', { href: './' }, 'Emberfield'),
      button('Examples', openMenu, { class: 'primary' }),
      tuning,
      this.toggle,
      button('Restart', () => session.restart(), { title: 'An edit keeps the world. This starts it again.' }),
      element('span'),
      button('Add art', () => picker.click(), { title: 'Or drop files anywhere on the page' }),
      button('Reset', () => this.attempt(() => this.reset()), { title: 'Go back to the game as it came' }),
      button('Share', () => this.attempt(() => this.share())),
      button('Download', () => this.attempt(() => this.downloadProject()), {
        title: 'A project that runs on your machine',
      }),
      picker,
    );
    code.append(element('footer', {}, this.fault, this.lines, this.notice, this.files));
    this.stage.append(element('p'));
    this.root = element('main', { class: 'playground' }, bar, code, this.stage);
    this.root.addEventListener(
      'dragover',
      (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
    );
    this.root.addEventListener('drop', (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void session.addArt(event.dataTransfer.files);
    });
    session.begin();
  }

  refresh(): void {
    const { sandbox, work, isRunning } = this.session;
    const chipOf = (path: string) =>
      element(
        'li',
        {},
        path,
        button('×', () => confirm(`Remove ${path}?`) && this.session.remove(path), { 'aria-label': `Remove ${path}` }),
      );
    setText(this.toggle, isRunning ? 'Stop' : 'Run');
    setText(this.stage.firstElementChild!, stageTextOf(this.session));
    this.files.replaceChildren(...[...work.files.keys()].sort().map(chipOf));
    if (!sandbox?.isPlaying) return;
    if (!this.hasTypes && document.activeElement === document.body) sandbox.frame.focus();
    this.loadTypes();
  }

  showFault(fault?: Fault): void {
    const { line, message = '' } = fault ?? {};
    this.editor.mark(fault);
    this.fault.hidden = !fault;
    this.fault.replaceChildren(...(line ? [button(`Line ${line}`, () => this.editor.goTo(line))] : []), message);
    if (fault) this.loadTypes();
  }

  say(text: string, ...more: Node[]): void {
    this.root?.classList.remove('is-tuning');
    this.notice.replaceChildren(
      text,
      ...more,
      button('×', () => this.notice.replaceChildren(), { 'aria-label': 'Dismiss' }),
    );
  }

  log(text: string): void {
    const { lines } = this;
    lines.append(element('li', {}, text));
    if (lines.childElementCount > MOST_LOG_LINES) lines.firstElementChild!.remove();
    lines.scrollTop = lines.scrollHeight;
  }

  download(name: string, contents: BlobPart): void {
    downloadBlob(name, new Blob([contents]));
  }

  /** Loads the types, the editing aids and the compiler. They are larger than all the rest, so they wait for the game. */
  private loadTypes(): void {
    if (this.hasTypes) return;
    this.hasTypes = true;
    void this.attempt(async () => {
      const [{ typeHelp }, { editingAids }] = await Promise.all([
        import('./types/type-help.ts'),
        import('./editing-aids.ts'),
        loadCompiler(),
      ]);
      this.editor.add([editingAids, typeHelp()]);
    });
  }

  private attempt(work: () => Promise<unknown>): Promise<unknown> {
    return work().catch((error: Error) => this.say(error.message));
  }

  private async reset(): Promise<void> {
    const { session, first } = this;
    if (!confirm('Go back to the game as it came? Your code, tuning and art here are lost.')) return;
    session.work.files = new Map(first.files);
    this.editor.replace(first.code);
    session.run();
    await dropDraft(this.origin);
  }

  private async share(): Promise<void> {
    const link = new URL(addressOf(await fragmentOf(this.session.work)), location.href).href;
    const field = element('input', { readonly: '', value: link, 'aria-label': 'Link' });
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const warning =
      link.length > SAFE_LINK_LENGTH
        ? ` It has ${link.length.toLocaleString('en-US')} characters, which some programs cut short.`
        : '';
    this.say((isCopied ? 'The link is copied.' : 'Copy this link.') + warning, field);
    field.select();
  }

  private async downloadProject(): Promise<void> {
    const { work } = this.session;
    const name = nameIn(work.code);
    this.download(`${name}.zip`, await (await import('./project-zip.ts')).zipOf(work, name));
    this.say('Unpack it, and in its folder run: npm install && npm start');
  }
}
