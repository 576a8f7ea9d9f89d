import { element, setText } from '../../engine/page/element.ts';
import { count } from '../profiler/format.ts';
import type { Notice } from '../session/notices.ts';
import type { Session } from '../session/session.ts';
import { button } from '../ui/buttons.ts';

/** Where the editor speaks: what is wrong with the files, what it last did, and how large the scene is. */
export class StatusLine {
  readonly root: HTMLElement;
  private readonly problems = element('div', { class: 'ef-problems' });
  private readonly notice = element('span', { class: 'ef-notice' });
  private readonly summary = element('span');
  private readonly pointer = element('span', { class: 'ef-pointer', 'data-readout': 'pointer' });
  private shown: { notice?: Notice; problems: string } = { problems: '' };

  constructor(
    private readonly session: Session,
    corner: HTMLElement,
  ) {
    const line = element(
      'div',
      { class: 'ef-strip' },
      this.notice,
      element('span', { class: 'ef-end ef-group' }, this.summary, corner, this.pointer),
    );
    this.root = element('footer', { class: 'ef-editor ef-status' }, this.problems, line);
  }

  showPointer(text: string): void {
    setText(this.pointer, text);
  }

  refresh(): void {
    const { session, shown } = this;
    const { scene, isEditing, runningScene, file } = session;
    const level = runningScene === file.name ? '' : `In ${runningScene}: changes are written there.`;
    const [notice, problems] = [session.notices.current, session.problems()];
    this.shown = { notice, problems: problems.join('\n') };
    if (this.shown.problems !== shown.problems)
      this.problems.replaceChildren(...problems.map((problem) => element('p', { role: 'alert' }, problem)));
    if (notice !== shown.notice) {
      const { message = '', isAlert, remedy } = notice ?? {};
      this.notice.role = isAlert ? 'alert' : 'status';
      this.notice.replaceChildren(message, ...(remedy ? [' ', button(remedy.label, remedy.run)] : []));
    }
    setText(
      this.summary,
      isEditing ? `${count(scene.document.size)} in the scene · ${count(scene.selection.size)} selected` : level,
    );
  }
}
