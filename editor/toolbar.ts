import { element } from '../engine/player/element.ts';

const ICONS = {
  pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  play: 'M4.5 2.5v11l9-5.5z',
  step: 'M3 3v10l7-5zM11 3h2v10h-2z',
  restart: 'M3 3h2v10H3zM13 3v10L6 8z',
  undo: 'M6 2 1.5 6 6 10V7h3.5a2.5 2.5 0 0 1 0 5H7v2h2.5a4.5 4.5 0 0 0 0-9H6z',
  redo: 'm10 2 4.5 4L10 10V7H6.5a2.5 2.5 0 0 0 0 5H9v2H6.5a4.5 4.5 0 0 1 0-9H10z',
};

const TIME_SCALES = [0.1, 0.25, 0.5, 1, 2, 4, 8];

export interface ToolbarCommands {
  togglePause(): void;
  step(): void;
  restart(): void;
  setTimeScale(scale: number): void;
  undo(): void;
  redo(): void;
  save(): void;
}

function dress(button: HTMLButtonElement, icon: keyof typeof ICONS, label: string, hint = label): void {
  if (button.ariaLabel === label) return;
  button.ariaLabel = label;
  button.title = hint;
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
}

/** The buttons for time, undo and saving. */
export class Toolbar {
  readonly root: HTMLElement;
  private readonly buttons;

  constructor(
    commands: ToolbarCommands,
    seed: number,
    private readonly saveLabel: string,
  ) {
    const button = (run: () => void) => {
      const made = element('button', { type: 'button' });
      made.addEventListener('click', run);
      return made;
    };
    const [pause, step, restart] = [commands.togglePause, commands.step, commands.restart].map(button);
    const [undo, redo, save] = [commands.undo, commands.redo, commands.save].map(button);
    this.buttons = { pause, undo, redo, save };
    dress(step, 'step', 'Step', 'Run one tick');
    dress(restart, 'restart', 'Restart', `Restart with the same seed (${seed})`);
    dress(undo, 'undo', 'Undo', 'Undo (Ctrl+Z)');
    dress(redo, 'redo', 'Redo', 'Redo (Ctrl+Shift+Z)');
    save.className = 'ef-save';
    save.title = `${saveLabel} the changed values (Ctrl+S)`;

    const options = TIME_SCALES.map((scale) => new Option(`${scale}×`, String(scale), scale === 1, scale === 1));
    const timeScale = element('select', { 'aria-label': 'Time scale', title: 'Time scale' }, ...options);
    timeScale.addEventListener('change', () => commands.setTimeScale(Number(timeScale.value)));
    this.root = element(
      'div',
      { class: 'ef-toolbar', role: 'toolbar' },
      restart,
      pause,
      step,
      timeScale,
      undo,
      redo,
      save,
    );
  }

  showRunning(running: boolean): void {
    dress(this.buttons.pause, running ? 'pause' : 'play', running ? 'Pause' : 'Resume');
  }

  showEdits({ canUndo, canRedo }: { canUndo: boolean; canRedo: boolean }, changes: number): void {
    const { undo, redo, save } = this.buttons;
    undo.disabled = !canUndo;
    redo.disabled = !canRedo;
    save.disabled = changes === 0;
    save.textContent = changes > 0 ? `${this.saveLabel} ${changes}` : this.saveLabel;
  }
}
