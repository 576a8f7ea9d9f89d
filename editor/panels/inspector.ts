import { isNumeric } from '../../engine/formats/field-values.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { element, setText } from '../../engine/page/element.ts';
import { groupOf, SOLIDS, SPAWNERS } from '../scene/item-flags.ts';
import { deletePrefab, flattened } from '../scene/prefabs.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { asWritten, hexOf } from '../scene/field-values.ts';
import { button } from '../ui/buttons.ts';
import { PropertySheet, type SheetHost } from '../ui/property-sheet.ts';
import { NONE, type Note } from '../ui/property.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';
import { addCompoundRows } from './compound-rows.ts';
import { fieldRows } from './entity-fields.ts';
import { addSolidRows, levelRow, linkRow } from './level-rows.ts';
import { SelectionBinding } from './selection-binding.ts';
import { addSpawnerRows } from './spawner-rows.ts';
import { askForPrefab } from './naming.ts';

/** Every field of what is selected in a scene: entities, spawners, solids, or a prefab. */
export class Inspector {
  readonly root: HTMLElement;
  private readonly title = element('strong');
  private readonly actions = element('div', { class: 'ef-strip' });
  private readonly empty = element(
    'p',
    { class: 'ef-empty' },
    'Click something to select it, or pick from the palette to place one. The Scene tab has the world, its layers and its emitters.',
  );
  private readonly sheet: PropertySheet;
  private readonly selected: SelectionBinding;
  /** What the rows were built for. While that stays the same, they are only refreshed. */
  private shape = '';

  constructor(
    private readonly work: EditedScene,
    host: SheetHost,
    private readonly settings: ToolSettings,
    private readonly attempt: (action: () => unknown) => void,
  ) {
    this.selected = new SelectionBinding(work);
    this.sheet = new PropertySheet(host, 'field');
    this.root = element(
      'section',
      { class: 'ef-pane' },
      element('header', { class: 'ef-strip' }, this.title),
      this.actions,
      this.empty,
      this.sheet.root,
    );
  }

  refresh(): void {
    const { document, selection, prefab } = this.work;
    const groups = new Set<string>();
    const prefabs = new Set<unknown>();
    for (const itemIndex of selection) {
      groups.add(groupOf(document, document.items[itemIndex]!));
      prefabs.add(document.items[itemIndex]!.data.prefab);
    }
    const kinds = prefab === undefined ? [...groups].sort() : [document.kindOf({ prefab })];
    const shared = prefabs.size === 1 ? ([...prefabs][0] as string | undefined) : undefined;
    const shape = JSON.stringify([
      prefab,
      kinds,
      shared,
      selection.size === 1,
      [...document.scene.prefabs.keys()],
      this.work.sceneNames,
    ]);
    if (shape !== this.shape) this.build(kinds, shared);
    this.shape = shape;
    const what = kinds.map((kind) => (kind === SPAWNERS || kind === SOLIDS ? kind.slice(1, -2) : kind)).join(', ');
    setText(
      this.title,
      prefab !== undefined
        ? `Prefab ${prefab} · ${what}`
        : selection.size > 1
          ? `${selection.size.toLocaleString('en-US')} selected · ${what}`
          : what || 'Nothing selected',
    );
    this.sheet.refresh();
  }

  private build(kinds: string[], sharedPrefab?: string): void {
    const { sheet, work } = this;
    const { document, selection, prefab } = work;
    const act = (label: string, action: () => unknown, hint: string) => button(label, () => this.attempt(action), hint);
    sheet.clear();
    this.actions.replaceChildren();
    this.empty.hidden = kinds.length > 0;
    if (prefab !== undefined) {
      const instances = () =>
        [...document.items.keys()].filter((itemIndex) => document.items[itemIndex]?.data.prefab === prefab);
      this.actions.append(
        act('Select instances', () => work.select(instances()), 'Select everything that is based on this prefab'),
        act('Delete prefab', () => deletePrefab(document, prefab), 'Its instances keep its values as their own'),
      );
    } else if (selection.size === 1) {
      const itemIndex = () => [...work.selection][0];
      const rename = (id: unknown) => document.rename(itemIndex(), String(id));
      sheet.add([], {
        key: 'id',
        label: 'id',
        widget: { type: 'field', parse: String },
        help: 'Its name in this scene.',
        read: () => document.items[itemIndex()]?.data.id,
        write: rename,
      });
    }
    if (sharedPrefab !== undefined)
      this.actions.append(
        act(
          `Edit ${sharedPrefab}`,
          () => work.select([], sharedPrefab),
          'Change the prefab, and with it all its instances',
        ),
      );
    if (String(kinds) === SPAWNERS) addSpawnerRows(sheet, this.selected);
    else if (String(kinds) === SOLIDS) addSolidRows(sheet, this.selected);
    else if (kinds.length > 0 && !kinds.includes(SPAWNERS) && !kinds.includes(SOLIDS)) this.addEntityRows(kinds, act);
  }

  private addEntityRows(
    kinds: string[],
    act: (label: string, action: () => unknown, hint: string) => HTMLElement,
  ): void {
    const { sheet, work } = this;
    const { document, run } = work;
    const rows = fieldRows(work, kinds, true);
    if (kinds.length === 1 && work.prefab === undefined) {
      this.actions.append(
        act(
          'Make prefab',
          () => askForPrefab(work),
          'Name the values that these share, to place more and change them all at once',
        ),
      );
      const own = [...document.scene.prefabs].filter(([, { kind }]) => kind === kinds[0]).map(([name]) => name);
      const rebase = (name: unknown) =>
        document.update('change prefab', work.selection, ({ id, kind: _, prefab, ...rest }) =>
          name === NONE
            ? flattened(document, { id, kind: _ ?? kinds[0], prefab, ...rest })
            : { id, prefab: name, ...rest },
        );
      const read = () => this.selected.common((data) => data.prefab ?? NONE);
      if (own.length > 0)
        sheet.add([], {
          key: 'prefab',
          label: 'prefab',
          widget: { type: 'choice', options: [NONE, ...own] },
          help: 'Where it gets the values that it does not set itself.',
          read,
          write: rebase,
        });
    }
    if (work.prefab === undefined && rows.some(({ key }) => key === 'parent')) {
      const binding = this.selected.bind(['attachTo'], () => undefined);
      const check = (id: string) => work.selection.forEach((itemIndex) => document.checkParent(itemIndex, id));
      const help = 'The id of the entity that it follows, from where it is placed.';
      sheet.add([], {
        key: 'attachTo',
        label: 'attach to',
        help,
        ...binding,
        ...linkRow(this.selected, this.settings, 'attach to', binding, check),
      });
    }
    for (const fieldRow of rows) {
      const { folder, field: _, ...row } = fieldRow;
      const isPlace = row.key === 'x' || row.key === 'y';
      if (row.key === 'tint')
        sheet.add(['look'], {
          key: 'sprite',
          label: 'sprite',
          widget: { type: 'sprite', options: run.game.vocabulary.sprites },
          help: 'Its frame or animation.',
          ...this.selected.bind(
            ['sprite'],
            (data, itemIndex) =>
              this.inherited(data, 'sprite') ?? work.pinsOf(itemIndex).sprite ?? work.kindOf(data).sprite,
          ),
          note: () => this.noteOn('sprite'),
        });
      if (isPlace && work.prefab !== undefined) continue;
      const binding = this.selected.bind(
        [row.key],
        (data, itemIndex) => this.inherited(data, row.key) ?? this.defaultOf(data, row.key, itemIndex),
      );
      const write =
        row.widget.type === 'toggle'
          ? (value: unknown, gesture: unknown) => binding.write(Number(value), gesture)
          : binding.write;
      sheet.add([folder], {
        ...row,
        ...binding,
        write,
        ...levelRow(this.selected, this.settings, fieldRow, binding),
        note: () => this.noteOn(row.key),
        ...(isPlace && { isChanged: undefined }),
      });
    }
    if (kinds.length === 1) addCompoundRows(sheet, this.selected, kinds[0]);
  }

  /** Says where the game has the last word on a field, for the first of the selection of which that is so. */
  private noteOn(field: string): Note | undefined {
    const { work } = this;
    const { document, mirror, selection } = work;
    for (const itemIndex of selection) {
      const { chance = [], pins = {}, overwritten = {} } = mirror.effectsOf(itemIndex) ?? {};
      if (field in overwritten && !(field in pins))
        return { text: `The game overwrites this with ${asWritten(overwritten)[field]} when it spawns.` };
      if (!chance.includes(field)) continue;
      const pin = () => document.update('pin', work.selection, (data, each) => ({ ...data, ...work.pinsOf(each) }));
      const actions =
        field in pins ? [{ label: 'Pin', hint: 'Make it look in every run as it is shown', run: pin }] : [];
      return { text: 'Left to chance: each run gives another.', actions };
    }
    return undefined;
  }

  private inherited({ prefab }: JsonObject, key: string): unknown {
    const parent = this.work.document.scene.prefabs.get(String(prefab));
    return key === 'sprite' ? parent?.sprite : parent?.values[key];
  }

  /** Where a spawn hook may have chosen the value, it is read from how the entity looks. */
  private defaultOf(data: JsonObject, key: string, itemIndex: number): unknown {
    const { work } = this;
    const figure = work.mirror.figureOf(itemIndex) ?? work.figureOfStamp(data);
    const seen: Record<string, unknown> = {
      x: figure.x,
      y: figure.y,
      size: figure.width,
      radius: figure.width / 2,
      tint: hexOf(figure.tint),
    };
    const declared = work.kindOf(data).defaults[key];
    const field = work.game.vocabulary.kinds.get(work.document.kindOf(data))!.get(key)!;
    if (key in work.pinsOf(itemIndex)) return work.pinsOf(itemIndex)[key];
    return (
      (typeof declared === 'string' ? declared : seen[key]) ?? declared ?? (isNumeric(field) ? 0 : field.options?.[0])
    );
  }
}
