// The compiler is a fifth of the page's own download. The first example comes compiled, so it starts before the compiler has loaded.
import { first } from 'virtual:playground-parts';
import type { Fault } from './compile.ts';

let compiler: typeof import('./compile.ts') | undefined;

export async function loadCompiler(): Promise<void> {
  compiler ??= await import('./compile.ts');
}

export const canCompile = (code: string) => compiler !== undefined || code === first.code;

export const scriptOf = (code: string): string | Fault =>
  code === first.code ? first.script : compiler!.compile(code);
