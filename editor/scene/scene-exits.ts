import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Vocabulary } from '../../engine/formats/scene.ts';
import type { Document, Edit } from '../documents/document.ts';
import { valueAt, withValue } from '../documents/json-values.ts';

/** A `sceneName` field of an entity or a prefab, and the scene that it names. */
export interface Exit {
  list: 'entities' | 'prefabs';
  id: string;
  field: string;
  scene: string;
}

/** The names of all the game's `sceneName` fields. */
export function exitFieldsOf({ kinds }: Vocabulary): string[] {
  const all = [...kinds.values()].flatMap((fields) => [...fields]);
  return [...new Set(all.flatMap(([name, field]) => (field.name === 'sceneName' ? name : [])))];
}

/** Where a scene names other scenes. */
export class SceneExits {
  /** The items that have any, so that a large scene is not searched after each edit. */
  private readonly holders = new Set<number>();

  constructor(
    private readonly document: Document & { kindOf(data: JsonObject): string },
    private readonly vocabulary: Vocabulary,
  ) {
    this.refresh();
    document.onEdit.add(({ items }) => this.refresh(items.keys()));
  }

  /** After the game's kinds have changed, it must look at all items again. */
  refresh(itemIndexes: Iterable<number> = this.document.items.keys()): void {
    const fields = exitFieldsOf(this.vocabulary);
    for (const itemIndex of fields.length > 0 ? itemIndexes : []) {
      const item = this.document.items[itemIndex];
      const hasAny = item?.list === 'entities' && fields.some((field) => item.data[field]);
      this.holders[hasAny ? 'add' : 'delete'](itemIndex);
    }
  }

  all(): Exit[] {
    const { items, settings } = this.document;
    const prefabs = Object.entries((settings.prefabs ?? {}) as Record<string, JsonObject>);
    const entities = [...this.holders].flatMap((itemIndex) => items[itemIndex]?.data ?? []);
    return [
      ...prefabs.flatMap(([name, data]) => this.exitsOf('prefabs', name, data)),
      ...entities.flatMap((data) => this.exitsOf('entities', data.id, data)),
    ];
  }

  /** Leads some of them to another scene, or with an empty name to none. It is no undo step. One that has changed since is left. */
  redirect(exits: readonly Exit[], to: string): void {
    const { document } = this;
    const edit: Edit = { items: new Map() };
    for (const { list, id, field, scene } of exits) {
      if (list === 'prefabs') {
        const settings = edit.settings ?? document.settings;
        if (valueAt(settings, [list, id, field]) === scene) edit.settings = withValue(settings, [list, id, field], to);
        continue;
      }
      const itemIndex = document.indexOf(id) ?? -1;
      const item = edit.items.get(itemIndex) ?? document.items[itemIndex];
      if (item?.data[field] === scene) edit.items.set(itemIndex, { list, data: { ...item.data, [field]: to } });
    }
    if (edit.settings || edit.items.size > 0) document.apply(edit);
  }

  private exitsOf(list: Exit['list'], id: string, data: JsonObject): Exit[] {
    const fields = this.vocabulary.kinds.get(this.document.kindOf(data));
    return Object.entries(data).flatMap(([field, scene]) =>
      fields?.get(field)?.name === 'sceneName' && scene ? { list, id, field, scene: String(scene) } : [],
    );
  }
}
