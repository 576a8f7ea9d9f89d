// Files that a person hands to the page, by a picker or a drop.
import { checkFileSize, HEAD_BYTES, sourceOf, type SourceFile } from '../formats/source-file.ts';

/** A file that is too large is refused unread. */
export async function readUpload(upload: File): Promise<SourceFile> {
  checkFileSize(upload.name, upload.size, await upload.slice(0, HEAD_BYTES).text());
  return sourceOf(upload.name, new Uint8Array(await upload.arrayBuffer()));
}

/** Hands over the first file of each drop on `target`, unless an earlier listener took it. */
export function watchDrops(
  target: HTMLElement,
  take: (upload: File) => void,
  { isWanted = () => true, ...options }: AddEventListenerOptions & { isWanted?: () => boolean },
): void {
  function claim(event: DragEvent): boolean {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files') || !isWanted()) return false;
    event.preventDefault();
    return true;
  }
  target.addEventListener('dragover', claim, options);
  target.addEventListener('drop', (event) => claim(event) && take(event.dataTransfer!.files[0]), options);
}
