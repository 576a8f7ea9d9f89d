import { element } from '../../engine/page/element.ts';
import { button, setPressed } from './buttons.ts';
import { showPopover } from './context-menu.ts';

/** A game may have thousands of frames. The search finds the rest. */
const MOST_SHOWN = 200;

export interface PickerHost {
  returnFocus(): void;
  pictureOf(sprite: string): HTMLCanvasElement | undefined;
}

/** A button with a sprite's picture and name, which opens a grid of all of them. */
export class SpritePicker {
  readonly root: HTMLButtonElement;
  private chosen: unknown;

  constructor(
    key: string,
    private readonly sprites: readonly string[],
    private readonly host: PickerHost,
    private readonly choose: (sprite: string) => void,
  ) {
    this.root = button('', () => this.open());
    this.root.className = 'ef-sprite';
    this.root.ariaLabel = `Choose the ${key}`;
  }

  show(value: unknown): void {
    this.chosen = value;
    this.root.replaceChildren(...(typeof value === 'string' ? this.contentOf(value) : ['mixed']));
  }

  private contentOf(sprite: string): HTMLElement[] {
    return [this.host.pictureOf(sprite) ?? element('i'), element('span', {}, sprite)];
  }

  private open(): void {
    const search = element('input', {
      type: 'search',
      placeholder: 'Search the sprites',
      'aria-label': 'Search the sprites',
    });
    const grid = element('div', { class: 'ef-palette' });
    const popover = element(
      'div',
      { class: 'ef-editor ef-context ef-sprites', role: 'dialog', 'aria-label': 'Sprites' },
      search,
      grid,
    );
    const cardOf = (sprite: string) => {
      const card = button('', () => (close(), this.choose(sprite)), sprite);
      card.append(...this.contentOf(sprite));
      setPressed(card, sprite === this.chosen);
      return card;
    };
    const fill = () => {
      const matches = this.sprites.filter((sprite) => sprite.toLowerCase().includes(search.value.trim().toLowerCase()));
      const more = matches.length - MOST_SHOWN;
      const note =
        more > 0
          ? `${more.toLocaleString('en-US')} more. Search to find them.`
          : matches.length === 0
            ? 'None matches.'
            : '';
      grid.replaceChildren(...matches.slice(0, MOST_SHOWN).map(cardOf), element('h3', {}, note));
    };
    fill();
    search.addEventListener('input', fill);
    search.addEventListener('keydown', ({ key }) => key === 'Enter' && grid.querySelector('button')?.click());
    const { left, bottom } = this.root.getBoundingClientRect();
    const close = showPopover(popover, { clientX: left, clientY: bottom }, this.host.returnFocus);
    search.focus();
  }
}
