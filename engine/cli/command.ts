import { closeSync, openSync, readFileSync, readSync, statSync, writeFileSync } from 'node:fs';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { InputError } from '../config/input-error.ts';
import { checkFileSize, HEAD_BYTES, sourceOf, type SourceFile } from '../formats/source-file.ts';

/** One of the command line's verbs. */
export interface Command {
  usage: string;
  /** Throws for a wrong call. Otherwise returns the work, which gives the exit code. */
  prepare(args: string[]): () => Promise<number>;
}

type Values<Options extends ParseArgsConfig['options']> = ReturnType<
  typeof parseArgs<{ args: string[]; options: Options; allowPositionals: true }>
>['values'];

/** The options, and the one argument that stands alone, which may have a `usual` value. */
export function readArguments<const Options extends ParseArgsConfig['options']>(
  args: string[],
  what: string,
  options: Options,
  usual?: string,
): readonly [string, Values<Options>] {
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [given = usual, ...more] = positionals;
  if (given === undefined || more.length > 0) throw new Error(`expected one ${what}.`);
  return [given, values];
}

export function readBytes(path: string): Uint8Array<ArrayBuffer> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`${path}: there is no such file.`);
  const [file, head] = [openSync(path, 'r'), new Uint8Array(HEAD_BYTES)];
  readSync(file, head);
  closeSync(file);
  checkFileSize(path, stats.size, head);
  return new Uint8Array(readFileSync(path));
}

export function readSource(path: string): SourceFile {
  return sourceOf(path, readBytes(path));
}

/** Tries the path now, and leaves what is there, so that a wrong one does not wait for a long run. */
export function prepareOutput(path: string): (text: string) => void {
  writeFileSync(path, '', { flag: 'a' });
  return (text) => writeFileSync(path, text);
}

/** Returns a function that says how far the work is, at most every two seconds. */
export function progressLine(): (describe: () => string) => void {
  let last = performance.now();
  return (describe) => {
    if (performance.now() - last < 2000) return;
    last = performance.now();
    console.error(describe());
  };
}
