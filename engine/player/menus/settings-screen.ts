import { element, setText } from '../../page/element.ts';
import { deviceOf } from '../input/control-names.ts';
import type { Keymap } from '../input/keymap.ts';
import type { Player } from '../player.ts';
import { menuButton, menuScreen } from './menu-parts.ts';

const DEVICES = ['keyboard', 'gamepad'] as const;

/** Volume, mute, and a button for each action and device that rebinds it. */
export class SettingsScreen {
  readonly root: HTMLElement;
  private readonly volume = element('output');
  /** The bindings of the player whom it is shown for. */
  private keymap: Keymap;
  private readonly mute: HTMLButtonElement;
  private readonly cells: { action: string; device: (typeof DEVICES)[number]; button: HTMLButtonElement }[] = [];
  /** The cell that waits for a press. */
  private listening?: (typeof this.cells)[number];

  constructor(
    private readonly player: Player,
    close: () => void,
  ) {
    const { sound } = player;
    this.keymap = player.controls;
    const change = (label: string, run: () => void, attributes?: Record<string, string>) =>
      menuButton(
        label,
        () => {
          this.listening = undefined;
          run();
          this.refresh();
        },
        attributes,
      );
    const turn = (tenths: number) => () => (sound.volume = Math.round(sound.volume * 10 + tenths) / 10);
    this.mute = change('Mute', () => (sound.muted = !sound.muted));
    const [quieter, louder] = [
      change('−', turn(-1), { 'aria-label': 'Quieter' }),
      change('+', turn(1), { 'aria-label': 'Louder' }),
    ];

    const rows = Object.keys(player.game.actions).map((action) => {
      const cells = DEVICES.map((device) => {
        const listen = () => {
          this.listening = cell;
          player.focus(); // or Space would press this button again
        };
        const cell = {
          action,
          device,
          button: change('', listen, { 'aria-label': `Change ${action} on the ${device}` }),
        };
        this.cells.push(cell);
        return element('td', {}, cell.button);
      });
      return element('tr', {}, element('th', {}, action.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')), ...cells);
    });
    const head = element('tr', {}, ...['', ...DEVICES].map((name) => element('th', {}, name)));
    this.root = menuScreen(
      'settings',
      element('nav', {}, 'Volume', quieter, this.volume, louder, this.mute),
      element('table', {}, head, ...rows),
      element(
        'nav',
        {},
        change('Reset controls', () => this.keymap.resetBindings()),
        change('Back', close, { class: 'ef-primary' }),
      ),
    );
    // The picture lies under this screen, so a mouse button never reaches the game's own listener.
    this.root.addEventListener('pointerdown', ({ button, pointerType, target }) => {
      const control = ['MouseLeft', 'MouseMiddle', 'MouseRight'][button];
      if (pointerType === 'mouse' && control && !(target instanceof HTMLButtonElement)) this.capture(control);
    });
    this.refresh();
  }

  /** Gives a press to the cell that waits for one, if any does. Escape, or another device, calls it off. */
  capture(control: string): boolean {
    const cell = this.listening;
    if (!cell) return false;
    this.listening = undefined;
    if (control !== 'Escape' && deviceOf(control) === cell.device) this.keymap.rebind(cell.action, control);
    this.refresh();
    cell.button.focus();
    return true;
  }

  show(keymap: Keymap): void {
    [this.keymap, this.listening] = [keymap, undefined];
    this.refresh();
  }

  private refresh(): void {
    const { sound } = this.player;
    setText(this.volume, `${Math.round(sound.volume * 100)}%`);
    this.mute.setAttribute('aria-pressed', String(sound.muted));
    for (const cell of this.cells) {
      const prompt = cell.device === 'keyboard' ? 'Press a key…' : 'Press a button…';
      setText(
        cell.button,
        cell === this.listening ? prompt : this.keymap.labels([cell.action], cell.device).join(', ') || '–',
      );
    }
  }
}
