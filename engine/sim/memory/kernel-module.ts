// The kernels as a WebAssembly instance. They have no data and no state of their own, so any number of threads can run them.
import { IMPORT_SECTION, type Kernels } from './compiled.ts';

let bytes: Uint8Array;
/** By whether its memory is shared. The two modules differ only in their import of it. */
const modules = new Map<boolean, WebAssembly.Module>();

/** Takes the contents of compiled.wasm. Each thread calls this before it makes a simulation, because only it knows how to read a file. */
export function useKernels(file: Uint8Array): void {
  bytes = file;
}

export function kernelsFor(memory: WebAssembly.Memory): Kernels {
  const isShared = !(memory.buffer instanceof ArrayBuffer);
  if (!modules.has(isShared)) {
    const { start, end, shared } = IMPORT_SECTION;
    const own = isShared ? [...bytes.subarray(0, start), ...shared, ...bytes.subarray(end)] : bytes;
    modules.set(isShared, new WebAssembly.Module(Uint8Array.from(own)));
  }
  return new WebAssembly.Instance(modules.get(isShared)!, { env: { memory } }).exports as unknown as Kernels;
}
