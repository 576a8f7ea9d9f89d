// The commands on the selection that ask for a name.
import type { EditedScene } from '../scene/edited-scene.ts';
import { makePrefab } from '../scene/prefabs.ts';
import { askText } from '../ui/dialogs.ts';
import { fieldRows } from './entity-fields.ts';

export async function askForId({ document, selection }: EditedScene): Promise<void> {
  const [itemIndex] = selection;
  if (selection.size !== 1) return;
  await askText('Rename', 'Id', document.items[itemIndex]!.data.id, 'Rename', (id) => document.rename(itemIndex, id));
}

/** The selection's kind, if it is all entities of one. */
export function onlyKindOf({ document, selection }: EditedScene): string | undefined {
  const items = [...selection].map((itemIndex) => document.items[itemIndex]!);
  const kinds = new Set(items.map(({ list, data }) => (list === 'entities' ? document.kindOf(data) : undefined)));
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

export async function askForPrefab(work: EditedScene): Promise<void> {
  const kind = onlyKindOf(work)!;
  const compounds = work.game.vocabulary.compounds.get(kind)!.keys();
  const fields = [...fieldRows(work, [kind], true).map(({ key }) => key), ...compounds];
  await askText('Make a prefab', 'Name', '', 'Make', (name) =>
    makePrefab(work.document, work.selection, name, fields, (itemIndex) => work.pinsOf(itemIndex)),
  );
}
