import { element } from '../../engine/page/element.ts';

export interface TextFieldOwner {
  label: string;
  /** The text for the present value. */
  read(): string;
  /** Takes typed text. Throws to refuse it. */
  commit(text: string): void;
  /** An arrow key: 1 for up, −1 for down, ten times that with Shift. */
  nudge?(steps: number): void;
  /** Shows why the text was refused, or, with nothing, that all is well again. */
  refuse(message?: string): void;
  /** Enter or Escape ended the typing. */
  done(): void;
}

/** Stands in for lil-gui's fields, which commit each keystroke and clamp silently. This commits on Enter or blur. */
export class TextField {
  readonly input: HTMLInputElement;
  private edited = false;

  constructor(private readonly owner: TextFieldOwner) {
    const input = (this.input = element('input', {
      type: 'text',
      spellcheck: 'false',
      autocomplete: 'off',
      'aria-label': owner.label,
    }));
    input.addEventListener('focus', () => input.select());
    input.addEventListener('input', () => {
      this.edited = true;
      this.refresh();
    });
    input.addEventListener('keydown', (event) => this.onKey(event));
    input.addEventListener('blur', () => {
      this.commit();
      this.abandon();
    });
  }

  /** Shows the present value, unless somebody is typing over it. */
  refresh(): void {
    const text = this.owner.read();
    if (!this.edited && this.input.value !== text) this.input.value = text;
    this.input.toggleAttribute('data-edited', this.edited);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      this.abandon();
      this.owner.refuse();
      this.owner.done();
    } else if (event.key === 'Enter') {
      if (this.commit()) this.owner.done();
    } else if (this.owner.nudge && (event.key === 'ArrowUp' || event.key === 'ArrowDown')) {
      event.preventDefault();
      if (this.commit()) this.owner.nudge((event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1));
    }
  }

  private commit(): boolean {
    if (!this.edited) return true;
    try {
      this.owner.commit(this.input.value);
    } catch (error) {
      this.owner.refuse((error as Error).message);
      return false;
    }
    this.owner.refuse();
    this.abandon();
    return true;
  }

  private abandon(): void {
    this.edited = false;
    this.refresh();
  }
}
