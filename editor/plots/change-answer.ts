import { element, setText } from '../../engine/page/element.ts';
import type { Session } from '../session/session.ts';
import { button, iconButton } from '../ui/buttons.ts';

/** Shows who changed a value, until it is closed. */
export class ChangeAnswer {
  private readonly text = element('p', { role: 'status' });
  private readonly goOn: HTMLButtonElement;
  readonly root: HTMLElement;

  constructor(private readonly session: Session) {
    const { search, notices } = session;
    this.goOn = button('Go there', () => notices.attempt(() => search.answer?.goOn?.()));
    this.root = element(
      'div',
      { class: 'ef-strip ef-answer' },
      this.text,
      this.goOn,
      iconButton('close', 'Close the answer', () => search.close()),
    );
  }

  refresh(): void {
    const { answer } = this.session.search;
    this.root.hidden = !answer;
    this.goOn.hidden = !answer?.goOn;
    setText(
      this.text,
      `${answer?.text ?? ''}${answer?.isChecking ? '\nChecking the ticks since for a change that was taken back…' : ''}`,
    );
  }
}
