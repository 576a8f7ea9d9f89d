import type { ConfigValue } from '../../config/values.ts';
import { element, setText } from '../../page/element.ts';
import { focusedBeside } from '../../page/typing.ts';
import { deviceOf, labelOf } from '../input/control-names.ts';
import type { Keymap } from '../input/keymap.ts';
import type { Player } from '../player.ts';
import { menuButton, menuScreen } from './menu-parts.ts';
import type { SettingsScreen } from './settings-screen.ts';
import './menus.css';

/** One line of a game's controls. */
export interface ControlHint {
  /** What to press on a keyboard, as the game binds it. Capitals follow the person's layout: WASD may show as ZQSD. */
  keys: string;
  does: string;
  /** Where the menu finds the controls for another device, or after rebinding. */
  actions: readonly string[];
}

/** What a game's menus say. */
export interface MenuText {
  title: string;
  tagline: string;
  controls: readonly ControlHint[];
}

/** By config path, some of its values, each under the label of its button. */
export type Choices = Record<string, Record<string, ConfigValue>>;

const BACKWARDS = /^(Arrow|Pad|Tilt)(Up|Left)$/;
const FORWARDS = /^(Arrow|Pad|Tilt)(Down|Right)$/;

/** The screens, which of them is open, and the focus among its buttons. */
export class MenuScreens {
  /** The screens that states have. */
  readonly ofStates: HTMLElement[];
  private readonly screens: HTMLElement[] = [];
  private settings?: SettingsScreen;
  private readonly curtain = element('div', { class: 'ef-curtain' });
  private readonly verdict = element('h2');
  private readonly detail = element('p');
  private readonly hintLists = [element('dl'), element('dl')];
  private readonly startKeys: HTMLElement[] = [];
  private readonly question = menuScreen('question');
  private open?: HTMLElement;
  /** A screen that lies over the state's own, and the one to go back to from that. */
  private over?: HTMLElement;
  private under?: HTMLElement;
  private hintsFor = '';
  private loads = 1;

  constructor(
    private readonly player: Player,
    private readonly text: MenuText,
  ) {
    this.ofStates = [
      menuScreen(
        'menu',
        element('h1', {}, text.title),
        element('p', {}, text.tagline),
        this.hintLists[0],
        this.buttons('Play'),
      ),
      menuScreen(
        'paused',
        element('h2', {}, 'Paused'),
        this.hintLists[1],
        this.buttons('Resume', this.homeButton(true)),
      ),
      menuScreen('over', this.verdict, this.detail, this.buttons('Play again', this.homeButton(false))),
    ];
    player.overlay.append(this.curtain);
    for (const screen of [...this.ofStates, this.question]) this.addScreen(screen);
    player.controls.intercept = (control) => this.navigate(control);
    player.onFrame(() => this.refresh());
  }

  /** Only while the game is over: the screen fades out over the next game, whose outcome is not for it to show. */
  setOutcome(title: string, detail: string): void {
    if (this.player.port.run.snapshot.state !== 'over') return;
    setText(this.verdict, title);
    setText(this.detail, detail);
  }

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  addScreen(screen: HTMLElement): void {
    this.screens.push(this.player.overlay.appendChild(screen));
  }

  /** With no screen, it goes back to the state's own. */
  showOver(screen?: HTMLElement, under?: HTMLElement): void {
    [this.over, this.under, this.hintsFor] = [screen, under, ''];
    this.refresh();
  }

  async showSettings(keymap: Keymap = this.player.controls, under?: HTMLElement): Promise<void> {
    const { SettingsScreen } = await import('./settings-screen.ts');
    if (!this.settings)
      this.addScreen((this.settings = new SettingsScreen(this.player, () => this.showOver(this.under))).root);
    this.settings.show(keymap);
    this.showOver(this.settings.root, under);
  }

  addButton(screen: string, button: HTMLElement): void {
    this.primaryOf(screen)?.after(button);
  }

  /** They get a row of their own, under the screen's main buttons. */
  addSmallButtons(screen: string, ...buttons: HTMLElement[]): void {
    this.primaryOf(screen)?.parentElement!.after(element('nav', { class: 'ef-small' }, ...buttons));
  }

  private primaryOf(screen: string): Element | null | undefined {
    return this.screens.find(({ dataset }) => dataset.screen === screen)?.querySelector('.ef-primary');
  }

  private buttons(label: string, ...more: HTMLElement[]): HTMLElement {
    const start = menuButton(label, () => this.player.tap('start'), { class: 'ef-primary' });
    this.startKeys.push(start.appendChild(element('kbd')));
    return element(
      'nav',
      {},
      start,
      menuButton('Settings', () => this.showSettings()),
      ...more,
    );
  }

  /** Asks before something is lost. The focus starts on the answer that loses nothing, and either goes back to the screen that asked. */
  ask(question: string, yes: string, work: () => void): void {
    const { over } = this;
    const [back, on] = [
      menuButton('Cancel', () => this.showOver(over), { class: 'ef-primary' }),
      menuButton(yes, () => (this.showOver(over), work())),
    ];
    this.question.firstElementChild!.replaceChildren(element('p', {}, question), element('nav', {}, back, on));
    this.showOver(this.question, over);
    back.focus();
  }

  private homeButton(losesGame: boolean): HTMLElement {
    const goHome = () =>
      void this.player.run.restart('menu').catch(({ message }: Error) => this.player.notify(message, 8, 'alert'));
    return menuButton('Main menu', () => (losesGame ? this.ask('End this game?', 'End it', goHome) : goHome()), {
      'data-alone': '',
    });
  }

  private refresh(): void {
    const { player } = this;
    player.overlay.classList.toggle('ef-in-room', player.room !== undefined);
    const { state, loads, running } = player.port.run.snapshot;
    const own = this.ofStates.find(({ dataset }) => dataset.screen === state);
    this.over = own && this.over;
    const open = this.over ?? own;
    if (open !== this.open) {
      player.controls.capture =
        open && open === this.settings?.root ? (control) => this.settings!.capture(control) : undefined;
      if (this.open?.contains(focusedBeside(this.open))) player.focus();
      for (const screen of this.screens) screen.hidden = screen.inert = screen !== open;
      this.open = open;
    }
    if (open && this.hintsFor !== player.controls.device) this.writeHints();
    if (loads !== this.loads && running) this.curtain.replaceChildren(element('div'));
    this.loads = loads;
  }

  private writeHints(): void {
    const { player } = this;
    const device = (this.hintsFor = player.controls.device);
    const lines = this.text.controls.flatMap(({ keys, does, actions }) => {
      const isAsShipped = actions.every((action) => player.controls.of(action) === player.game.actions[action]);
      const isBound = (letter: string) => actions.some((action) => player.controls.of(action).includes(`Key${letter}`));
      const asPrinted = (letters: string) =>
        letters.replace(/./g, (key) => (isBound(key) ? labelOf(`Key${key}`) : key));
      const labels =
        device === 'keyboard' && isAsShipped
          ? [keys.replace(/\b[A-Z]+\b/g, asPrinted)]
          : player.controls.labels(actions);
      return labels.length > 0 ? [{ labels, does }] : [];
    });
    for (const list of this.hintLists) {
      const row = ({ labels, does }: (typeof lines)[number]) => [
        element('dt', {}, ...labels.map((label) => element('kbd', {}, label))),
        element('dd', {}, does),
      ];
      list.replaceChildren(...lines.flatMap(row));
    }
    // A menu keeps clicks from the game.
    const start = player.controls.of('start').find((own) => deviceOf(own) === device && !own.startsWith('Mouse'));
    for (const key of this.startKeys) setText(key, start ? labelOf(start) : '');
  }

  /** Arrows and a gamepad move the focus between the open screen's buttons. Returns whether it took the press. */
  private navigate(control: string): boolean {
    if (!this.open) return false;
    const isOver = this.over !== undefined;
    const buttons = [...this.open.querySelectorAll<HTMLElement>('button:enabled')].filter((each) => each.offsetParent);
    const focused = buttons.findIndex((button) => button === focusedBeside(button));
    const step = BACKWARDS.test(control) ? -1 : FORWARDS.test(control) ? 1 : 0;
    if (step !== 0) {
      // A screen that lets the pointer through to the game also leaves it the arrows that its view listens to, as a camera does.
      if (this.player.controls.isHeard(control) && getComputedStyle(this.open).pointerEvents === 'none') return false;
      // The first press only shows the focus. It also reaches the game, where it may be an arrow held ready for a resume, as
      // does any that comes while another is held.
      if (!isOver && this.player.controls.held.some((other) => BACKWARDS.test(other) || FORWARDS.test(other)))
        return false;
      buttons[focused < 0 ? 0 : (focused + step + buttons.length) % buttons.length].focus({ focusVisible: true });
      return focused >= 0 || isOver;
    }
    if (control === 'PadA' && focused >= 0) buttons[focused].click();
    else if (control === 'Enter' && !isOver) buttons[0].click();
    else if (isOver && (control === 'Escape' || control === 'PadB')) this.showOver(this.under);
    else return isOver && this.isBound(control);
    return true;
  }

  private isBound(control: string): boolean {
    return Object.keys(this.player.game.actions).some((action) => this.player.controls.of(action).includes(control));
  }
}
