import { visit, type JSONPath, type JSONVisitor } from 'jsonc-parser';
import * as v from 'valibot';
import { InputError, quote, withPlace } from '../config/input-error.ts';
import { isObject } from './json-edit.ts';
import { parseJson } from './json-value.ts';
import { checkFileSize, NotTextError, placeIn, type SourceFile } from './source-file.ts';

export class NewerVersionError extends InputError {}

/** A parsed JSON file that can say where in its text a value stands. Comments and trailing commas are fine. */
export class JsonDocument {
  readonly value: unknown;
  private readonly file: SourceFile;

  constructor({ path, text }: SourceFile) {
    checkFileSize(path, text.length, text);
    const file = (this.file = { path, text: text.replace(/^\uFEFF/, '') });
    if (text.includes('\0')) throw new NotTextError(`${path}: this is not UTF-8 text. Save it as UTF-8.`);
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

  /** Checks `format` and `version` first, so that another sort of file, or a newer one, is called that. `version` is the newest. */
  read<Schema extends v.GenericSchema>(format: string, version: number, schema: Schema): v.InferOutput<Schema> {
    const header = isObject(this.value) ? this.value : {};
    if (header.format !== format) this.fail(['format'], `expected "format": "${format}", not ${quote(header.format)}.`);
    if (typeof header.version === 'number' && header.version > version) {
      throw new NewerVersionError(
        `${this.placeOf(['version'])}: version ${header.version} comes from a newer Emberfield. This one reads up to version ${version}.`,
      );
    }
    if (!Number.isInteger(header.version) || Number(header.version) < 1)
      this.fail(['version'], `expected "version": ${version}, not ${quote(header.version)}.`);
    return this.shaped(schema);
  }

  /** Checks the whole file, or a `value` of it that stands at `path`. */
  shaped<Schema extends v.GenericSchema>(
    schema: Schema,
    value = this.value,
    path: JSONPath = [],
  ): v.InferOutput<Schema> {
    const result = v.safeParse(schema, value, { abortEarly: true });
    if (result.success) return result.output;
    const [issue] = result.issues;
    return this.fail([...path, ...(issue.path ?? []).map((step) => step.key as string | number)], issue.message);
  }

  /** An object's keys as the file orders them. JavaScript would put those that look like numbers first. */
  keysOf(key: string): string[] {
    const keys: string[] = [];
    const onObjectProperty: JSONVisitor['onObjectProperty'] = (name, _offset, _length, _line, _column, here) => {
      const path = here();
      if (path.length === 1 && path[0] === key) keys.push(name);
    };
    visit(this.file.text, { onObjectProperty }, { allowTrailingComma: true });
    return keys;
  }

  /** The place of the value at a path, or of the nearest one around it. Only a fault needs this, so it reads the text again. */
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
