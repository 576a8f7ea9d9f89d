import type { SourceFile } from '../formats/source-file.ts';
import { element } from './element.ts';

export function download({ path, text }: SourceFile): void {
  const url = URL.createObjectURL(new Blob([text]));
  element('a', { href: url, download: path.slice(path.lastIndexOf('/') + 1) }).click();
  URL.revokeObjectURL(url);
}
