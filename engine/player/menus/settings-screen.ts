import { element, setText } from '../../page/element.ts';
import { deviceOf } from '../input/control-names.ts';
import type { Keymap } from '../input/keymap.ts';
import type { Player } from '../player.ts';
import { menuButton, menuScreen } from './menu-parts.ts';

const PROMPTS = { keyboard: 'Press a key, or click here', gamepad: 'Press a button…' };
const DEVICES = ['keyboard', 'gamepad'] as const;

interface Cell {
  action: string;
  device: (typeof DEVICES)[number];
  button: HTMLButtonElement;
}

/** Volume, mute, and a button for each action and device that rebinds it. A touch screen's controls are only listed. */
export class SettingsScreen {
  readonly root: HTMLElement;
  /** The bindings of the player whom it is shown for. */
  private keymap: Keymap;
  private readonly volume = element('output');
  private readonly mute: HTMLButtonElement;
  private readonly refusal = element('p', { role: 'status' });
  private readonly cells: Cell[] = [];
  /** The cell that waits for a press. */
  private listening?: Cell;
  /** A mouse button was just bound, so the rest of its click means nothing. */
  private isClickSpent = false;

  constructor(
    private readonly player: Player,
    close: () => void,
  ) {
    const { sound, controls } = player;
    this.keymap = controls;
    const turn = (tenths: number) => () => (sound.volume = Math.round(sound.volume * 10 + tenths) / 10);
    this.mute = this.button('Mute', () => (sound.muted = !sound.muted));
    const [quieter, louder] = [
      this.button('−', turn(-1), { 'aria-label': 'Quieter' }),
      this.button('+', turn(1), { 'aria-label': 'Louder' }),
    ];
    const cellOf = (tag: 'th' | 'td', device: string, ...children: (Node | string)[]) =>
      element(tag, { 'data-for': device }, ...children);
    const rows = Object.keys(player.game.actions).map((action) =>
      element(
        'tr',
        {},
        element('th', {}, action.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')),
        cellOf('td', 'touch', controls.labels([action], 'touch').join(', ') || '–'),
        ...DEVICES.map((device) => cellOf('td', device, this.addCell(action, device))),
      ),
    );
    const head = element('tr', {}, ...['', 'touch', ...DEVICES].map((name) => cellOf('th', name, name)));
    const reset = () => (this.keymap.resetBindings(), sound.reset());
    this.root = menuScreen(
      'settings',
      element('nav', {}, 'Volume', quieter, this.volume, louder, this.mute),
      element('table', {}, head, ...rows),
      element(
        'nav',
        {},
        this.refusal,
        this.button('Reset controls and volume', reset),
        this.button('Back', close, { class: 'ef-primary' }),
      ),
    );
    // The picture lies under this screen, so a mouse button never reaches the game's own listener.
    this.root.addEventListener('pointerdown', ({ pointerType }) => pointerType === 'mouse' || this.capture('Escape'));
    this.root.addEventListener('mousedown', ({ button, detail, target }) => {
      const isOnCell = target === this.listening?.button;
      // The second half of a double click belongs to the first, which chose the cell.
      this.isClickSpent = isOnCell;
      if (!isOnCell || detail < 2 || button > 0)
        this.capture((isOnCell && ['MouseLeft', 'MouseMiddle', 'MouseRight'][button]) || 'Escape');
    });
    this.root.addEventListener('contextmenu', (event) => this.isClickSpent && event.preventDefault());
  }

  show(keymap: Keymap): void {
    [this.keymap, this.listening] = [keymap, undefined];
    this.refresh();
  }

  /** Gives a press to the cell that waits for one, if any does. Escape, or another device, calls it off. */
  capture(control: string): boolean {
    const cell = this.listening;
    if (!cell) return false;
    this.listening = undefined;
    try {
      if (control !== 'Escape' && deviceOf(control) === cell.device) this.keymap.rebind(cell.action, control);
      this.refresh();
    } catch (error) {
      this.refresh((error as Error).message);
    }
    cell.button.focus();
    return true;
  }

  private addCell(action: string, device: Cell['device']): HTMLElement {
    const button = menuButton('', () => {}, { 'aria-label': `Change ${action} on the ${device}` });
    const cell = { action, device, button };
    // A click by a key or a gamepad has no `detail`.
    button.addEventListener('click', ({ detail }) => {
      if (this.isClickSpent && detail > 0) return;
      this.listening = cell;
      this.player.focus(); // or Space would press this button again
      this.refresh();
    });
    this.cells.push(cell);
    return button;
  }

  private button(label: string, run: () => void, attributes?: Record<string, string>): HTMLButtonElement {
    return menuButton(label, () => (run(), this.show(this.keymap)), attributes);
  }

  private refresh(refusal = ''): void {
    const { sound } = this.player;
    setText(this.refusal, refusal);
    setText(this.volume, `${Math.round(sound.volume * 100)}%`);
    this.mute.setAttribute('aria-pressed', String(sound.muted));
    for (const cell of this.cells) {
      const { action, device, button } = cell;
      setText(
        button,
        cell === this.listening ? PROMPTS[device] : this.keymap.labels([action], device).join(', ') || '–',
      );
    }
  }
}
