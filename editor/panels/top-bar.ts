import { element, setText } from '../../engine/player/element.ts';
import type { SceneFiles } from '../files/scene-files.ts';
import { canSave } from '../files/disk.ts';
import type { History } from '../history.ts';
import { button, dress, iconButton, select } from '../ui/buttons.ts';

export interface TopBarHost {
  scenes: SceneFiles;
  history: History;
  sceneNames(): string[];
  /** Runs an action, and shows its failure. */
  attempt(action: () => unknown): void;
  /** A scene, a replay or a saved game. */
  open(upload: File): Promise<void>;
  save(): void;
  saveAs(): void;
  toggleMode(): void;
  showShortcuts(): void;
}

/** The scene's file, Play and Stop, and undo. */
export class TopBar {
  readonly root: HTMLElement;
  readonly picker = element('input', { type: 'file', accept: '.json', hidden: '' });
  private readonly scene: HTMLSelectElement;
  private readonly unsaved = element(
    'span',
    { class: 'ef-unsaved', title: 'The scene has unsaved changes' },
    '● unsaved',
  );
  private readonly save: HTMLButtonElement;
  private readonly mode: HTMLButtonElement;
  private readonly undo: HTMLButtonElement;
  private readonly redo: HTMLButtonElement;
  private listed = '';

  constructor(private readonly host: TopBarHost) {
    const { scenes, history, attempt } = host;
    this.scene = select('Scene', {}, '', (name) => {
      this.scene.value = scenes.name; // until it really is open
      attempt(() => scenes.open(name));
    });
    this.picker.addEventListener('change', () => {
      const [upload] = this.picker.files ?? [];
      if (upload) attempt(() => host.open(upload).finally(() => (this.picker.value = '')));
    });
    this.save = button('', host.save, 'Save the scene and the changed values (Ctrl+S)');
    this.mode = button('', host.toggleMode);
    this.mode.className = 'ef-mode';
    this.undo = iconButton('undo', 'Undo', () => history.undo());
    this.redo = iconButton('redo', 'Redo', () => history.redo());
    const files = [
      button('New', () => attempt(() => scenes.createNew()), 'Start an empty scene'),
      button('Open…', () => this.picker.click(), 'Open a scene, a replay or a saved game (Ctrl+O)'),
      this.save,
      button('Save as…', host.saveAs, 'Ctrl+Shift+S'),
    ];
    const help = button('?', host.showShortcuts, 'Shortcuts (?)');
    help.ariaLabel = 'Shortcuts';
    this.root = element(
      'div',
      { class: 'ef-editor ef-top', role: 'toolbar', 'aria-label': 'Scene file' },
      element('div', { class: 'ef-strip' }, this.scene, ...files, this.unsaved, this.picker),
      this.mode,
      element('div', { class: 'ef-strip ef-end' }, this.undo, this.redo, help),
    );
  }

  refresh(isEditing: boolean, changedValues: number): void {
    const { scenes, history } = this.host;
    const names = [...new Set([...this.host.sceneNames(), scenes.name])].sort();
    if (String(names) !== this.listed) this.scene.replaceChildren(...names.map((name) => new Option(name)));
    this.listed = String(names);
    this.scene.value = scenes.name;
    this.unsaved.hidden = !scenes.isUnsaved;
    const hasWork = scenes.isUnsaved || !scenes.hasFile || changedValues > 0;
    this.save.classList.toggle('ef-accent', hasWork);
    setText(this.save, `${canSave() ? 'Save' : 'Download'}${changedValues > 0 ? ` ${changedValues}` : ''}`);
    const [icon, label, hint] = isEditing
      ? (['play', 'Play', 'Run the scene as it is edited'] as const)
      : (['stop', 'Stop and edit', 'Go back to editing the scene'] as const);
    if (this.mode.ariaLabel !== label) dress(this.mode, icon, label, `${hint} (Ctrl+Enter)`).append(label);
    for (const [target, step, name, keys] of [
      [this.undo, history.nextUndo, 'Undo', 'Ctrl+Z'],
      [this.redo, history.nextRedo, 'Redo', 'Ctrl+Shift+Z'],
    ] as const) {
      target.disabled = !step;
      target.title = `${name} ${step?.label ?? ''} (${keys})`;
    }
  }
}
