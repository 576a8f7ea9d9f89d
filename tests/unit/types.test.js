import ts from 'typescript';
import { expect, test } from 'vitest';

test("the package's types refuse wrong controls, timers, payloads and migrations, and accept right ones", () => {
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
  };
  const diagnostics = ts.getPreEmitDiagnostics(
    ts.createProgram(
      ['game', 'one-file'].map((name) => `tests/fixtures/types/${name}.ts`),
      options,
    ),
  );
  const lineOf = ({ file, start }) => file && file.getLineAndCharacterOfPosition(start).line + 1;
  expect(
    diagnostics.map(
      (each) => `${lineOf(each)}: ${ts.flattenDiagnosticMessageText(each.messageText, ' ').slice(0, 400)}`,
    ),
  ).toEqual([]);
});
