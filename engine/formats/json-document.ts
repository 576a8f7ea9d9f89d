import { visit, type JSONPath } from 'jsonc-parser';
import * as v from 'valibot';
import { InputError, quote, withPlace } from '../config/input-error.ts';
import { isObject } from './json-edit.ts';
import { parseJson } from './json-value.ts';

/** A text file, with the path by which messages name it. */
export interface SourceFile {
  path: string;
  text: string;
}

/** Of any one file. A scene of a million entities has about 70 MB. */
export const MAX_FILE_BYTES = 128_000_000;

export function checkFileSize(path: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new InputError(`${path}: it has ${Math.ceil(bytes / 1e6)} MB, and the most is ${MAX_FILE_BYTES / 1e6} MB.`);
}

/** A byte-order mark is kept, so that the editor can write the file back as it was. */
export function sourceOf(path: string, bytes: Uint8Array): SourceFile {
  checkFileSize(path, bytes.length);
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const fault = text.search(/[\0\uFFFD]/);
  if (fault >= 0) throw new InputError(`${placeIn({ path, text }, fault)}: this is not UTF-8 text. Save it as UTF-8.`);
  return { path, text };
}

function placeIn({ path, text }: SourceFile, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${path}:${lines.length}:${lines[lines.length - 1].length + 1}`;
}

/** A parsed JSON file that can say where in its text a value stands. Comments and trailing commas are fine. */
export class JsonDocument {
  readonly value: unknown;
  private readonly file: SourceFile;

  constructor({ path, text }: SourceFile) {
    checkFileSize(path, text.length);
    const file = (this.file = { path, text: text.replace(/^\uFEFF/, '') });
    if (text.includes('\0')) throw new InputError(`${path}: this is not UTF-8 text. Save it as UTF-8.`);
    if (text.trim() === '') throw new InputError(`${path}: the file is empty.`);
    this.value = parseJson(file.text, (offset, message) => {
      throw new InputError(`${placeIn(file, offset)}: ${message}`);
    });
  }

  /** Runs a check of the value at `path`, and gives its InputError that value's file, line and column. */
  at<T>(path: JSONPath, check: () => T): T {
    return withPlace(() => this.placeOf(path), check);
  }

  fail(path: JSONPath, message: string): never {
    throw new InputError(`${this.placeOf(path)}: ${message}`);
  }

  /** Checks `format` and `version` first, so that another kind of file, or a newer one, is called that. */
  read<Schema extends v.GenericSchema>(format: string, version: number, schema: Schema): v.InferOutput<Schema> {
    const header = isObject(this.value) ? this.value : {};
    if (header.format !== format) this.fail(['format'], `expected "format": "${format}", not ${quote(header.format)}.`);
    if (typeof header.version === 'number' && header.version > version) {
      this.fail(
        ['version'],
        `version ${header.version} comes from a newer Emberfield. This one reads version ${version}.`,
      );
    }
    if (header.version !== version)
      this.fail(['version'], `expected "version": ${version}, not ${quote(header.version)}.`);
    return this.shaped(schema);
  }

  shaped<Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema> {
    const result = v.safeParse(schema, this.value, { abortEarly: true });
    if (result.success) return result.output;
    const [issue] = result.issues;
    return this.fail(issue.path?.map((step) => step.key as string | number) ?? [], issue.message);
  }

  /** Of the value at the path, or of the nearest one around it. Only a fault needs this, so it reads the text again. */
  private placeOf(path: JSONPath): string {
    let found = 0;
    const note = (offset: number, here: JSONPath) => {
      if (here.every((step, depth) => step === path[depth])) found = offset;
    };
    visit(
      this.file.text,
      {
        onObjectBegin: (offset, _length, _line, _column, here) => note(offset, here()),
        onArrayBegin: (offset, _length, _line, _column, here) => note(offset, here()),
        onLiteralValue: (_value, offset, _length, _line, _column, here) => note(offset, here()),
      },
      { allowTrailingComma: true },
    );
    return placeIn(this.file, found);
  }
}
