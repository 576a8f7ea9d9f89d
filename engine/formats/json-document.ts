import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { JSONPath, Node, ParseError } from 'jsonc-parser';
import * as v from 'valibot';
import { InputError, quote, withPlace } from '../config/input-error.ts';

/** A text file, with the path by which messages name it. */
export interface SourceFile {
  path: string;
  text: string;
}

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not JSON. Names and text go in straight double quotes.',
  InvalidNumberFormat: 'this is not a JSON number.',
  PropertyNameExpected: 'expected a name in double quotes.',
  ValueExpected: 'expected a value.',
  ColonExpected: 'expected a colon.',
  CommaExpected: 'expected a comma before this.',
  CloseBraceExpected: 'expected a closing }.',
  CloseBracketExpected: 'expected a closing ].',
  EndOfFileExpected: 'expected the end of the file.',
  UnexpectedEndOfString: 'this text has no closing quote.',
  UnexpectedEndOfComment: 'this comment has no closing */.',
  UnexpectedEndOfNumber: 'this number is cut short.',
};

/** A parsed JSON file that can say where in its text a value stands. Comments and trailing commas are fine. */
export class JsonDocument {
  readonly value: unknown;
  private readonly text: string;
  private readonly root: Node;

  constructor(private readonly file: SourceFile) {
    this.text = file.text.replace(/^\uFEFF/, '');
    if (this.text.includes('\0')) throw new InputError(`${file.path}: this is not UTF-8 text. Save it as UTF-8.`);
    if (this.text.trim() === '') throw new InputError(`${file.path}: the file is empty.`);
    const errors: ParseError[] = [];
    const root = parseTree(this.text, errors, { allowTrailingComma: true });
    if (errors.length > 0 || !root) {
      const fault =
        SYNTAX_FAULTS[printParseErrorCode(errors[0].error)] ?? 'this text holds a character that JSON forbids.';
      throw new InputError(`${this.placeOf(errors[0].offset)}: ${fault}`);
    }
    this.refuseRepeatedNames(root);
    this.root = root;
    this.value = getNodeValue(root);
  }

  /** Runs a check of the value at `path`, and gives its InputError that value's file, line and column. */
  at<T>(path: JSONPath, check: () => T): T {
    return withPlace(() => this.placeOf(this.offsetOf(path)), check);
  }

  fail(path: JSONPath, message: string): never {
    throw new InputError(`${this.placeOf(this.offsetOf(path))}: ${message}`);
  }

  /** Checks `format` and `version` first, so that another kind of file, or a newer one, is called that. */
  read<Schema extends v.GenericSchema>(format: string, version: number, schema: Schema): v.InferOutput<Schema> {
    const header = (this.root.type === 'object' ? this.value : {}) as Record<string, unknown>;
    if (header.format !== format) this.fail(['format'], `expected "format": "${format}", not ${quote(header.format)}.`);
    if (typeof header.version === 'number' && header.version > version) {
      this.fail(
        ['version'],
        `version ${header.version} comes from a newer Emberfield. This one reads version ${version}.`,
      );
    }
    if (header.version !== version)
      this.fail(['version'], `expected "version": ${version}, not ${quote(header.version)}.`);
    const result = v.safeParse(schema, this.value, { abortEarly: true });
    if (result.success) return result.output;
    const [issue] = result.issues;
    return this.fail(issue.path?.map((step) => step.key as string | number) ?? [], issue.message);
  }

  private offsetOf(path: JSONPath): number {
    return findNodeAtLocation(this.root, path)?.offset ?? this.offsetOf(path.slice(0, -1));
  }

  private placeOf(offset: number): string {
    const lines = this.text.slice(0, offset).split(/\r\n|\r|\n/);
    return `${this.file.path}:${lines.length}:${lines[lines.length - 1].length + 1}`;
  }

  private refuseRepeatedNames(node: Node): void {
    const names = new Set<unknown>();
    for (const child of node.children ?? []) {
      if (child.type === 'property') {
        const name: unknown = child.children?.[0].value;
        if (names.has(name))
          throw new InputError(`${this.placeOf(child.offset)}: ${quote(name)} is given twice. Keep one.`);
        names.add(name);
      }
      this.refuseRepeatedNames(child);
    }
  }
}
