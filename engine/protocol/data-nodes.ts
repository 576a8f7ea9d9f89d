// A game's own data as the editor shows it: a tree of which only the open parts cross from the worker.
import type { DataRoot, DataStep } from '../formats/events.ts';

export interface DataNode {
  /** Such as `a list of 3`, or a single value as text. */
  summary: string;
  /** A single value that can be typed over as it is. */
  value?: number | string | boolean;
  /** The least and the most, if it must be a whole number. */
  range?: [number, number];
  /** What it is, if it has entries. An `array` has a fixed length. */
  sort?: 'list' | 'array' | 'keyed';
  size?: number;
  /** The first of them, while it is open. */
  entries?: { step: DataStep; label: string; node: DataNode }[];
  /** On a root: nothing in it can be changed. */
  isLocked?: boolean;
}

/** By `placeOf`, how many entries of each open part are shown. */
export type OpenData = Record<string, number>;

export const nameOfRoot = (root: DataRoot) =>
  'variable' in root
    ? `variable ${root.variable}`
    : 'feature' in root
      ? `feature ${root.feature}`
      : `field ${root.field}`;

export const placeOf = (root: DataRoot, path: readonly DataStep[]) => JSON.stringify([nameOfRoot(root), ...path]);
