import type { NumberSetting } from '../../engine/config/schema.ts';
import type { MenuItem } from './context-menu.ts';
import type { DataTreeHost } from './data-tree.ts';

/** What a property reads as when the selected things differ in it. */
export const MIXED = Symbol('mixed');

/** What a list of choices shows for no choice, or for an empty name. */
export const NONE = '(none)';

/** A field has one line, so this stands for a line break in it. */
export const LINE_BREAK = '⏎';

/** How a property is shown. A field takes typed text, and throws to refuse it. */
export type Widget =
  | { type: 'toggle' }
  | { type: 'choice'; options: readonly string[] }
  | { type: 'sprite'; options: readonly string[] }
  | { type: 'points' }
  | ({ type: 'data' } & DataTreeHost)
  | { type: 'color'; parse(text: string): unknown; swatch(value: unknown): string }
  | { type: 'field'; parse(text: string): unknown; slider?: NumberSetting; placeholder?: string };

/** Where a property's value lives. */
export interface Binding<Value = unknown> {
  read(): Value | typeof MIXED | undefined;
  /** Writes that name the same gesture are one undo step. It may throw to refuse the value. */
  write(value: Value, gesture?: unknown): void;
  /** Whether it has a value of its own, which `reset` takes away. */
  isChanged?(): boolean;
  reset?(): void;
  resetLabel?(): string;
  /** What there is to say under it now. */
  note?(): Note | undefined;
}

/** A line under a property, with a button for each thing that can be done about it. */
export interface Note {
  text: string;
  actions?: { label: string; hint: string; run(): void }[];
}

/** One row of a panel. */
export interface Property extends Binding {
  key: string;
  label: string;
  widget: Widget;
  help?: string;
  unit?: string;
  badge?: string;
  /** A button beside its widget. */
  action?: { label: string; hint: string; run(): void };
  /** What else can be done with it, behind a button. */
  menu?: MenuItem[];
  isReadOnly?: boolean;
}

/** `spawnRate` reads as `spawn rate`. */
export function toWords(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z0-9])/g, ' ').toLowerCase();
}

/** Shows 0, 1, 2 and so on by their names. Any other value stays as it is. */
export function byName({ read, write }: Binding, names: readonly string[]): Pick<Binding, 'read' | 'write'> {
  const nameOf = (value: unknown) => (typeof value === 'number' && names[value]) || value;
  return { read: () => nameOf(read()), write: (name, gesture) => write(names.indexOf(String(name)), gesture) };
}

const DEGREE = Math.PI / 180;

/** Shows radians as degrees. A config path stays as it is. */
export function inDegrees({ read, write }: Binding): Pick<Binding, 'read' | 'write'> {
  const times = (value: unknown, factor: number, digits: number) =>
    typeof value === 'number' ? Number((value * factor).toFixed(digits)) : value;
  return {
    read: () => times(read(), 1 / DEGREE, 2),
    write: (value, gesture) => write(times(value, DEGREE, 6), gesture),
  };
}
