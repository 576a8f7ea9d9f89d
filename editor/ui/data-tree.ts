import { InputError } from '../../engine/config/input-error.ts';
import { parseNumber } from '../../engine/config/typed-text.ts';
import type { DataChange, DataStep } from '../../engine/formats/events.ts';
import { parseJson } from '../../engine/formats/json-value.ts';
import { element, setText } from '../../engine/page/element.ts';
import type { DataNode } from '../../engine/protocol/data-nodes.ts';
import { button, iconButton } from './buttons.ts';
import { TextField } from './text-field.ts';

/** The entries that opening a part shows, and that each "more" adds. */
const PAGE = 20;

export interface DataTreeHost {
  /** Shows so many entries of a part, or with none closes it. */
  open(path: DataStep[], entries?: number): void;
  change(change: Omit<DataChange, 'root'>): void;
}

interface Setting extends DataTreeHost {
  returnFocus(): void;
  refuse(message?: string): void;
  isLocked: boolean;
}

export function parseTypedJson(typed: string, examples = '3, "wood", [1, 2] or {"x": 4}'): unknown {
  return parseJson(typed, () => {
    throw new InputError(`Type it as JSON, such as ${examples}.`);
  });
}

/** One value of some data, and below it its entries while it is open. Its elements last, so that typing outlives a refresh. */
class Branch {
  readonly value = element('span', { class: 'ef-data-value' });
  readonly list = element('ul', { class: 'ef-data' });
  private node: DataNode = { summary: '' };
  private readonly toggle = button('', () => this.setting.open(this.path, this.node.entries ? undefined : PAGE));
  private readonly field: TextField;
  private readonly more = element(
    'li',
    {},
    button('', () => this.setting.open(this.path, this.node.entries!.length + PAGE * 5)),
  );
  private readonly adder: TextField;
  private readonly adding: HTMLElement;
  private branches = new Map<string, { branch: Branch; line: HTMLElement; label: HTMLElement }>();

  constructor(
    private readonly setting: Setting,
    private readonly path: DataStep[],
    private readonly name: string,
  ) {
    const owner = { refuse: setting.refuse, done: setting.returnFocus };
    this.field = new TextField({ ...owner, label: name, read: () => this.text, commit: (typed) => this.set(typed) });
    this.adder = new TextField({
      ...owner,
      label: `Add to ${name}`,
      read: () => '',
      commit: (typed) => this.add(typed),
    });
    this.adding = element('li', {}, this.adder.input);
    this.toggle.ariaLabel = `Entries of ${name}`;
    this.value.append(this.toggle, this.field.input);
  }

  show(node: DataNode): void {
    const { setting, toggle, field, list, more } = this;
    const { sort, entries, size = 0, summary } = (this.node = node);
    field.input.hidden = !(toggle.hidden = !sort);
    field.input.readOnly = setting.isLocked;
    field.refresh();
    setText(toggle, `${entries ? '▾' : '▸'} ${summary}`);
    toggle.ariaExpanded = String(entries !== undefined);
    list.hidden = !entries;
    const earlier = this.branches;
    this.branches = new Map();
    for (const { step, label, node: own } of entries ?? []) {
      const key = JSON.stringify([step, sort, setting.isLocked]);
      const entry = earlier.get(key) ?? this.createLine(step, label);
      this.branches.set(key, entry);
      setText(entry.label, (entry.label.title = label));
      entry.branch.show(own);
    }
    setText(more.firstElementChild as HTMLElement, `${(size - (entries?.length ?? 0)).toLocaleString('en-US')} more`);
    this.adder.input.placeholder = sort === 'keyed' ? 'Add "key": value' : 'Add a value as JSON';
    const lines = [...this.branches.values()].map(({ line }) => line);
    if (entries && entries.length < size) lines.push(more);
    if (entries && this.isResizable) lines.push(this.adding);
    // An element that is moved loses the focus.
    for (const line of [...list.children]) if (!lines.includes(line as HTMLElement)) line.remove();
    lines.forEach(
      (line, index) => list.children[index] !== line && list.insertBefore(line, list.children[index] ?? null),
    );
  }

  private get text(): string {
    const { value, summary } = this.node;
    if (value === undefined) return summary === 'nothing' ? 'null' : summary;
    return typeof value === 'number' && !Number.isInteger(value) ? String(Number(value.toPrecision(7))) : String(value);
  }

  private get isResizable(): boolean {
    return !this.setting.isLocked && this.node.sort !== 'array';
  }

  private createLine(step: DataStep, text: string) {
    const [path, name] = [[...this.path, step], `${this.name} › ${text}`];
    const [branch, label] = [new Branch(this.setting, path, name), element('small')];
    const remove = () => this.setting.change({ path, change: 'remove' });
    const head = element(
      'div',
      {},
      label,
      branch.value,
      this.isResizable ? iconButton('close', `Remove ${name}`, remove) : element('i'),
    );
    return { branch, label, line: element('li', {}, head, branch.list) };
  }

  /** A number stays a number, and text stays text. */
  private set(typed: string): void {
    const type = typeof this.node.value;
    const value = type === 'string' ? typed : type === 'number' ? parseNumber(typed) : parseTypedJson(typed);
    if (type === 'boolean' && typeof value !== 'boolean') throw new InputError('Type true or false.');
    const { range } = this.node;
    if (range && !(Number.isInteger(value) && Number(value) >= range[0] && Number(value) <= range[1]))
      throw new InputError(`It must be a whole number from ${range[0]} to ${range[1]}.`);
    this.setting.change({ path: this.path, change: 'set', json: JSON.stringify(value) });
  }

  private add(typed: string): void {
    if (typed.trim() === '') return;
    const value =
      this.node.sort === 'keyed'
        ? parseTypedJson(typed.trim().startsWith('{') ? typed : `{${typed}}`, '"stone": 3')
        : parseTypedJson(typed);
    const json = JSON.stringify(value);
    if (json.includes('"__proto__":')) throw new InputError('State can\'t have the key "__proto__".');
    this.setting.change({ path: this.path, change: 'add', json });
  }
}

/** Lists, objects and arrays as a tree that opens part by part. */
export class DataTree {
  readonly root: HTMLElement;
  readonly list: HTMLElement;
  private readonly setting: Setting;
  private readonly top: Branch;

  constructor(name: string, host: DataTreeHost, returnFocus: () => void, refuse: (message?: string) => void) {
    this.setting = { ...host, returnFocus, refuse, isLocked: false };
    this.top = new Branch(this.setting, [], name);
    ({ value: this.root, list: this.list } = this.top);
  }

  show(value: unknown): void {
    const node = (value as DataNode | undefined) ?? { summary: '…' };
    this.setting.isLocked = node.isLocked ?? false;
    this.top.show(node);
  }
}
