import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The contents of the kernels' WebAssembly file. */
export const KERNEL_FILE = readFileSync(join(fileURLToPath(import.meta.url), '../../sim/memory/compiled.wasm'));
