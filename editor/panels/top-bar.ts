import { element, setText } from '../../engine/page/element.ts';
import { readUpload } from '../../engine/page/uploads.ts';
import type { FileActions } from '../session/file-actions.ts';
import type { Session } from '../session/session.ts';
import { button, labelButton, iconButton, select } from '../ui/buttons.ts';
import { showMenu } from '../ui/context-menu.ts';

/** The scene's file, Play and Stop, and undo. */
export class TopBar {
  readonly root: HTMLElement;
  readonly picker = element('input', { type: 'file', accept: '.json', hidden: '' });
  private readonly scene: HTMLSelectElement;
  private readonly unsaved = element('span', { class: 'ef-unsaved' }, '● unsaved');
  private readonly save: HTMLButtonElement;
  private readonly mode: HTMLButtonElement;
  private readonly undo: HTMLButtonElement;
  private readonly redo: HTMLButtonElement;
  private listed = '';

  constructor(
    private readonly session: Session,
    actions: FileActions,
    showShortcuts: () => void,
    private readonly returnFocus: () => void,
  ) {
    const { attempt } = session.notices;
    this.scene = select('Scene', {}, '', (name) => {
      this.scene.value = session.file.name; // until it really is open
      void attempt(() => actions.open(name));
    });
    this.picker.addEventListener('change', () => {
      const [upload] = this.picker.files ?? [];
      if (upload)
        void attempt(async () => actions.openUpload(await readUpload(upload))).then(() => (this.picker.value = ''));
    });
    this.save = button('', () => actions.save(), 'Save the scene and the changed values (Ctrl+S)');
    this.mode = button('', () => attempt(() => session.setEditing(!session.isEditing)));
    this.mode.className = 'ef-mode';
    this.undo = iconButton('undo', 'Undo', () => attempt(() => session.undo()));
    this.redo = iconButton('redo', 'Redo', () => attempt(() => session.redo()));
    const more = button('⋯', () => this.showMenu(more, actions), 'Rename, revert or delete the scene');
    more.ariaLabel = 'More for this scene';
    const files = [
      button('New', () => attempt(() => actions.createNew()), 'Start an empty scene'),
      button('Open…', () => this.picker.click(), 'Open a scene, a replay or a saved game (Ctrl+O)'),
      this.save,
      button('Save as…', () => actions.save(true), 'Ctrl+Shift+S'),
      more,
    ];
    const help = button('?', showShortcuts, 'Shortcuts (?)');
    help.ariaLabel = 'Shortcuts';
    this.root = element(
      'div',
      { class: 'ef-editor ef-top', role: 'toolbar', 'aria-label': 'Scene file' },
      element('div', { class: 'ef-strip' }, this.scene, ...files, this.unsaved, this.picker),
      this.mode,
      element('div', { class: 'ef-strip ef-end' }, this.undo, this.redo, help),
    );
  }

  refresh(): void {
    const { project, file, values, history, isEditing, isUnsaved } = this.session;
    const names = project.sceneNames;
    const labels = names.map((name) => (name !== file.name && project.held(name)?.isUnsaved ? `${name} ●` : name));
    if (String(labels) !== this.listed)
      this.scene.replaceChildren(...names.map((name, at) => new Option(labels[at], name)));
    this.listed = String(labels);
    this.scene.value = file.name;
    this.unsaved.hidden = !isUnsaved;
    this.unsaved.title = project.files.flatMap((each) => (each.isUnsaved ? [each.path] : [])).join('\n');
    this.save.classList.toggle('ef-accent', isUnsaved || file.isNew);
    const changedValues = project.files.flatMap((each) => values.unsavedIn(each)).length;
    setText(this.save, `${project.disk.isReal ? 'Save' : 'Download'}${changedValues > 0 ? ` ${changedValues}` : ''}`);
    const [icon, label, hint] = isEditing
      ? (['play', 'Play', 'Run the scene as it is edited'] as const)
      : (['stop', 'Stop and edit', 'Go back to editing the scene'] as const);
    if (this.mode.ariaLabel !== label) labelButton(this.mode, icon, label, `${hint} (Ctrl+Enter)`).append(label);
    for (const [target, step, name, keys] of [
      [this.undo, history.nextUndo, 'Undo', 'Ctrl+Z'],
      [this.redo, history.nextRedo, 'Redo', 'Ctrl+Shift+Z'],
    ] as const) {
      target.disabled = !step;
      target.title = `${name}${step ? `: ${step.label}` : ''} (${keys})`;
    }
  }

  /** A built site has no files to rename or delete. */
  private showMenu(opener: HTMLElement, actions: FileActions): void {
    const { file, project, notices, isEditing } = this.session;
    const item = (label: string, isPossible: boolean, action: () => unknown) => ({
      label,
      isDisabled: !isPossible || !isEditing,
      run: () => void notices.attempt(action),
    });
    const { left, bottom } = opener.getBoundingClientRect();
    const revert = item('Revert to what is saved', file.document.isChanged, () => file.revert());
    const items = project.disk.isReal
      ? [
          item('Rename the scene…', true, () => actions.rename()),
          revert,
          item('Delete the scene', true, () => actions.remove()),
        ]
      : [revert];
    showMenu({ clientX: left, clientY: bottom }, [items], this.returnFocus);
  }
}
