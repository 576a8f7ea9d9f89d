// Files that a person hands to the page, by a picker or a drop.
import { checkFileSize, HEAD_BYTES, recordingFormatOf, sourceOf, type SourceFile } from '../formats/source-file.ts';

const headOf = (upload: File) => upload.slice(0, HEAD_BYTES).text();

/** Whether an upload is a replay or a saved game. */
export async function formatOf(upload: File): Promise<string | undefined> {
  return recordingFormatOf(await headOf(upload));
}

/** A file that is too large is refused unread. */
export async function readUpload(upload: File): Promise<SourceFile> {
  checkFileSize(upload.name, upload.size, await headOf(upload));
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
