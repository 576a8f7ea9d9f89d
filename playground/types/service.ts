// TypeScript's language service for one file, in a worker of the page. It reads the code, and never runs it.
import { expose } from 'comlink';
import ts from 'typescript';
import declarations from 'virtual:playground-declarations';

const GAME = '/game.ts';
const GLOBALS = `declare const console: Record<'log' | 'info' | 'warn' | 'error', (...values: unknown[]) => void>;
declare function structuredClone<Value>(value: Value): Value;`;
const files: Record<string, string> = { ...declarations, '/globals.d.ts': GLOBALS, [GAME]: '' };
let version = 0;

const language = ts.createLanguageService({
  getCompilationSettings: () => ({
    strict: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
    paths: { 'emberfield/*': ['/lib/engine/*/index.d.ts'] },
  }),
  getScriptFileNames: () => [GAME, '/globals.d.ts'],
  getScriptVersion: (path) => String(path === GAME ? version : 0),
  getScriptSnapshot: (path) => (path in files ? ts.ScriptSnapshot.fromString(files[path]) : undefined),
  getCurrentDirectory: () => '/',
  getDefaultLibFileName: () => '/lib.es2023.d.ts',
  readFile: (path) => files[path],
  fileExists: (path) => path in files,
});

function reading(code: string): ts.LanguageService {
  if (code !== files[GAME]) [files[GAME], version] = [code, version + 1];
  return language;
}

const helpOf = (about?: Pick<ts.QuickInfo, 'displayParts' | 'documentation'>) =>
  about && { type: ts.displayPartsToString(about.displayParts), words: ts.displayPartsToString(about.documentation) };

const service = {
  faults: (code: string) =>
    [...reading(code).getSyntacticDiagnostics(GAME), ...language.getSemanticDiagnostics(GAME)].map(
      ({ start = 0, length = 0, messageText }) => ({
        from: start,
        to: start + length,
        message: ts.flattenDiagnosticMessageText(messageText, '\n'),
      }),
    ),
  completions: (code: string, at: number) =>
    (reading(code).getCompletionsAtPosition(GAME, at, {})?.entries ?? []).map(({ name, kind, sortText }) => ({
      name,
      kind: String(kind),
      rank: parseInt(sortText),
    })),
  explain: (code: string, at: number, name: string) =>
    helpOf(reading(code).getCompletionEntryDetails(GAME, at, name, {}, undefined, {}, undefined)),
  hover(code: string, at: number) {
    const about = reading(code).getQuickInfoAtPosition(GAME, at);
    return about && { ...about.textSpan, ...helpOf(about)! };
  },
};

export type TypeService = typeof service;
expose(service);
