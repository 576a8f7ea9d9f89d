// What the documents need of the world around them. A page gives one of each, and so does a test.
import type { SourceFile } from '../../engine/formats/source-file.ts';

/** The file on disk is not what a write expected. */
export class Conflict extends Error {}

/** The game's folder. */
export interface Disk {
  /** A built site has none: it can only hand files to the person. */
  readonly isReal: boolean;
  /** A file's text, or `null` if it is gone. Throws an InputError if it is no text. */
  read(path: string): Promise<string | null>;
  /** Throws a Conflict unless the file holds `base`, or with `null` does not exist. */
  write(file: SourceFile, base: string | null): Promise<void>;
  /** Throws a Conflict unless the file holds `base`. */
  delete(path: string, base: string): Promise<void>;
}

export type DraftKey = [draft: string, part: string | number];

/** Storage that outlives the page. Writes take effect in the order in which they were asked for. */
export interface DraftStore {
  keys(): Promise<DraftKey[]>;
  get(keys: DraftKey[]): Promise<unknown[]>;
  set(entries: [DraftKey, unknown][]): Promise<void>;
  delete(keys: DraftKey[]): Promise<void>;
  /** Marks a name as in use for as long as this page lives, or until the signal aborts. */
  claim(name: string, signal?: AbortSignal): void;
  /** The names that open pages have claimed. */
  claimed(): Promise<unknown[]>;
}

/** Questions to the person. */
export interface Dialogs {
  /** Escape gives `Cancel` or `Later`, so every question has one of them. */
  ask<const Answer extends string>(title: string, text: string, answers: readonly Answer[]): Promise<Answer>;
  /** Asks for a line of text until `read` takes it without throwing, and resolves with what that returned. */
  askText<Result>(
    title: string,
    label: string,
    initial: string,
    verb: string,
    read: (text: string) => Result,
  ): Promise<Result | undefined>;
}

export interface Surroundings {
  disk: Disk;
  drafts: DraftStore;
  dialogs: Dialogs;
  cores: number;
}
