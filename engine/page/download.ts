import type { SourceFile } from '../formats/source-file.ts';
import { element } from './element.ts';

/** The event on `window` that comes before a download. A frame that may not download cancels it, and passes the file on. */
export const DOWNLOAD_EVENT = 'emberfield:download';

export function download(file: SourceFile): void {
  if (dispatchEvent(new CustomEvent(DOWNLOAD_EVENT, { detail: file, cancelable: true })))
    downloadBlob(file.path.slice(file.path.lastIndexOf('/') + 1), new Blob([file.text]));
}

export function downloadBlob(name: string, blob: Blob): void {
  const url = URL.createObjectURL(blob);
  element('a', { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}
