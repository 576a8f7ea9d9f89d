import { InputError, quote } from '../../engine/config/input-error.ts';
import type { ItemData } from '../../engine/formats/scene-text.ts';
import { readScene } from '../../engine/formats/read-scene.ts';
import { centred, EMPTY_SCENE_SETTINGS } from '../../engine/protocol/editing.ts';
import type { EditorAccess, EntityData } from '../extensions.ts';
import type { Session } from '../session/session.ts';
import { Picker } from '../viewport/picking.ts';
import type { Pictures } from '../viewport/pictures.ts';
import type { SceneView } from '../viewport/scene-view.ts';

export function createAccess(session: Session, view: SceneView, pictures: () => Pictures): EditorAccess {
  const document = () => session.scene.document;
  const idOf = (itemIndex: number) => document().items[itemIndex]!.data.id;
  const isEntity = (itemIndex: number) => document().items[itemIndex]?.list === 'entities';
  const copyOf = (data: ItemData) => ({ ...structuredClone(data), kind: document().kindOf(data) });

  function indexOf(id: string): number {
    if (!document().isEntity(id)) throw new InputError(`No entity has the id ${quote(id)}.`);
    return document().indexOf(id)!;
  }

  /** Gives them as the file would hold them. A document takes its items on trust, so they are read as a part of a scene. */
  function checked(label: string, given: readonly EntityData[]): EntityData[] {
    if (typeof label !== 'string')
      throw new InputError('A change takes its label for Undo first, such as "add a row".');
    const written = JSON.stringify(given, (key, value) => {
      if (value instanceof Map || value instanceof Set)
        throw new InputError(`${label}: ${key} is a ${value.constructor.name}, which a scene can't hold.`);
      return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
    });
    // An instance of a prefab was given out with that one's kind.
    const entities = (JSON.parse(written) as EntityData[]).map((entity) =>
      entity.prefab === undefined ? entity : (({ kind: _, ...own }) => own)(entity),
    );
    const named = entities.map((entity, index) => ({ ...entity, id: String(index) }));
    const text = JSON.stringify({ ...EMPTY_SCENE_SETTINGS, prefabs: document().settings.prefabs, entities: named });
    try {
      readScene({ path: '', text }, session.run.game.vocabulary, { isPart: true, takesAnyScene: true });
    } catch (error) {
      throw new InputError(`${label}: ${(error as Error).message.replace(/^[:\d]* ?/, '')}`);
    }
    return entities;
  }

  return {
    get isEditing() {
      return session.isEditing;
    },
    entities: () =>
      document()
        .inOrder()
        .flatMap((itemIndex) => (isEntity(itemIndex) ? copyOf(document().items[itemIndex]!.data) : [])),
    at: (point) =>
      new Picker(session.scene, pictures(), view.viewport.pixel).at(point, true).filter(isEntity).map(idOf),
    boxOf(id) {
      const figure = session.scene.mirror.figureOf(indexOf(id));
      if (!figure) return undefined;
      const { x, y, width, height, angle, isometric } = centred(figure);
      return { x, y, width, height, angle, ...(isometric ? { isometric } : {}) };
    },
    selected: () => [...session.scene.selection].filter(isEntity).map(idOf),
    select: (ids) => session.scene.select(ids.map(indexOf)),
    add: (label, entities) =>
      document()
        .add(
          label,
          checked(label, entities).map((data) => ({ list: 'entities', data })),
        )
        .map(idOf),
    change(label, ids, values) {
      const itemIndexes = ids.map(indexOf);
      const changed = itemIndexes.map((itemIndex) => {
        const { data } = document().items[itemIndex]!;
        return { ...data, ...values(copyOf(data)), id: data.id };
      });
      const byIndex = new Map(checked(label, changed).map((data, index) => [itemIndexes[index], data]));
      document().update(label, itemIndexes, (_, itemIndex) => byIndex.get(itemIndex)!);
    },
    remove: (label, ids) => document().remove(ids.map(indexOf), label),
    get watched() {
      return view.live.watching;
    },
    set watched(handle) {
      view.live.watch(handle);
    },
    snap: (point) => view.settings.snap(point, view.viewport.pixel),
    tell: (message) => session.notices.tell(message),
  };
}
