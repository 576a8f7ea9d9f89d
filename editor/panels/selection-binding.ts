import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { updateWithFollowers } from '../scene/transforms.ts';
import { MIXED, type Binding } from '../ui/property.ts';

/** Reads and writes a key of all that the inspector shows. */
export class SelectionBinding {
  constructor(readonly work: EditedScene) {}

  /** The data of the prefab that is shown, or of each selected item. */
  private *targets(): Generator<[JsonObject, number]> {
    const { document, selection, prefab } = this.work;
    if (prefab !== undefined) yield [valueAt(document.settings, ['prefabs', prefab]) as JsonObject, -1];
    for (const itemIndex of selection) yield [document.items[itemIndex]!.data, itemIndex];
  }

  common(read: (data: JsonObject, itemIndex: number) => unknown): unknown {
    let first: [unknown] | undefined;
    for (const [data, itemIndex] of this.targets()) {
      const value = read(data, itemIndex);
      first ??= [value];
      if (value !== first[0] && JSON.stringify(value) !== JSON.stringify(first[0])) return MIXED;
    }
    return first?.[0];
  }

  bind(path: string[], otherwise: (data: JsonObject, itemIndex: number) => unknown): Binding {
    const { work } = this;
    const write = (value: unknown, gesture?: unknown) => {
      const [label, change] = [`change ${path.join(' ')}`, (data: JsonObject) => withValue(data, path, value)];
      if (work.prefab !== undefined) work.document.setSetting(['prefabs', work.prefab, ...path], value, gesture);
      else updateWithFollowers(work, label, work.selection, change, gesture);
    };
    return {
      read: () => this.common((data, itemIndex) => valueAt(data, path) ?? otherwise(data, itemIndex)),
      write,
      isChanged: () => this.common((data) => valueAt(data, path) !== undefined) !== false,
      reset: () => write(undefined),
    };
  }
}
