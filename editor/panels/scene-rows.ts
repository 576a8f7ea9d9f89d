import { valueAt } from '../documents/json-values.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { PropertySheet } from '../ui/property-sheet.ts';
import { toWords, type Binding, type Widget } from '../ui/property.ts';

export const BLENDS = ['normal', 'add'];

/** Rows of a property sheet that each edit one of a scene's settings, by its path. */
export class SceneRows {
  constructor(
    readonly work: EditedScene,
    readonly sheet: PropertySheet,
  ) {}

  get stills(): string[] {
    return this.work.run.files.manifest.frames.map(({ name }) => name);
  }

  bind(path: string[], otherwise: () => unknown = () => undefined): Binding {
    const { document } = this.work;
    return {
      read: () => valueAt(document.settings, path) ?? otherwise(),
      write: (value, gesture) => document.setSetting(path, value, gesture),
      isChanged: () => valueAt(document.settings, path) !== undefined,
      reset: () => document.setSetting(path, undefined),
    };
  }

  add(
    folder: string[],
    path: string[],
    widget: Widget,
    help: string,
    initial?: unknown,
    binding?: Partial<Binding>,
  ): void {
    this.sheet.add(folder, {
      key: path.join('.'),
      label: toWords(path[path.length - 1]),
      widget,
      help,
      ...this.bind(path, () => initial),
      ...binding,
    });
  }
}
