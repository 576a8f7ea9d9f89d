// The kernels as a WebAssembly instance. They have no data and no state of their own, so any number of threads can run them.
import { KERNELS_HEX, SHARED_IMPORT_HEX, UNSHARED_IMPORT_HEX, type Kernels } from './compiled.ts';

/** A module imports a memory that is shared or one that is not, and the two differ in nothing else. */
const modules = new Map<string, WebAssembly.Module>();

export function kernelsFor(memory: WebAssembly.Memory): Kernels {
  const section = memory.buffer instanceof ArrayBuffer ? UNSHARED_IMPORT_HEX : SHARED_IMPORT_HEX;
  if (!modules.has(section)) {
    const bytes = KERNELS_HEX.replace(UNSHARED_IMPORT_HEX, section).match(/../g)!;
    modules.set(section, new WebAssembly.Module(Uint8Array.from(bytes, (byte) => parseInt(byte, 16))));
  }
  return new WebAssembly.Instance(modules.get(section)!, { env: { memory } }).exports as unknown as Kernels;
}
