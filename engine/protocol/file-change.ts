/** The event on `window` by which the dev server tells of a changed file. A listener that deals with it cancels it. */
export const FILE_EVENT = 'emberfield:file';

export interface FileChange {
  /** The file's path from the project's root. */
  path: string;
  isDeleted?: boolean;
  /** For code: the worker files that import it. */
  workers?: string[];
  /** Why that code does not compile. */
  error?: string;
}
