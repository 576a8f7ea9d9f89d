import { typescriptLanguage } from '@codemirror/lang-javascript';
import { transform } from 'sucrase';

export interface Fault {
  message: string;
  line?: number;
}

/** The body of a function of `require` and `exports`, with each line where it was. */
export function compile(code: string): string | Fault {
  try {
    return transform(code, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    // For a fault inside an arrow function, Sucrase blames that function's start.
    const line = Math.max(loc?.line ?? 0, firstBrokenLine(code)) || undefined;
    return { message: line === loc?.line ? message.replace(/ \(\d+:\d+\)$/, '') : 'Unexpected token', line };
  }
}

/** The first line in which the code editor's own parser finds a fault, or 0. */
function firstBrokenLine(code: string): number {
  const cursor = typescriptLanguage.parser.parse(code).cursor();
  while (cursor.next()) if (cursor.type.isError) return code.slice(0, cursor.from).split('\n').length;
  return 0;
}
