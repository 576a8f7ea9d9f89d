import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { InputError } from '../config/input-error.ts';
import type { SourceFile } from '../formats/source-file.ts';

export const MAX_DEPTH = 100;

export const isXml = ({ text }: SourceFile) => text.trimStart().startsWith('<');

/** What `convert` makes of a file's root. Its RangeError means that the file is nested too deep. */
export function readXmlFile<Result>({ path, text }: SourceFile, convert: (root: XmlElement) => Result): Result {
  try {
    return convert(parseXml(text.trimStart()).root!);
  } catch (error) {
    throw new InputError(
      `${path}: ${error instanceof RangeError ? `this is nested more than ${MAX_DEPTH} deep.` : (error as Error).message.split('\n')[0]}`,
    );
  }
}

export const childrenOf = (element: XmlElement, name?: string) =>
  element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
  );
