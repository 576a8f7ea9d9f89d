import { printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '../config/input-error.ts';

const MAX_DEPTH = 100;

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

/**
 * Reads JSON with comments and trailing commas, and stops at the first fault. Objects have no prototype, so a key such
 * as `__proto__` is a key like any other.
 */
export function parseJson(text: string, fail: (offset: number, message: string) => never): unknown {
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = '';
  function add(value: unknown): void {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  }
  function begin(value: (typeof open)[number], offset: number): void {
    add(value);
    if (open.push(value) > MAX_DEPTH + 1) fail(offset, `this is nested more than ${MAX_DEPTH} deep.`);
  }
  visit(
    text,
    {
      onObjectBegin: (offset) => begin(Object.setPrototypeOf({}, null), offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      // V8 keeps a cut of over 12 characters as a view, which would keep the whole file in memory.
      onLiteralValue: (value) =>
        add(typeof value === 'string' && value.length > 12 ? JSON.parse(JSON.stringify(value)) : value),
      onObjectProperty(name, offset) {
        if (name in open[open.length - 1]) fail(offset, `${quote(name)} is given twice. Keep one.`);
        key = name;
      },
      onError: (code, offset) =>
        fail(
          offset,
          /^-?(NaN|Infinity)/.test(text.slice(offset, offset + 9))
            ? 'expected a finite number.'
            : (SYNTAX_FAULTS[printParseErrorCode(code)] ?? 'this text holds a character that JSON forbids.'),
        ),
    },
    { allowTrailingComma: true },
  );
  return top[0];
}
