// WebAssembly modules of kernels. They have no data and no state of their own, so any number of threads can run them.
import type { Kernels } from './compiled.ts';

export enum Section {
  imports = 2,
  data = 11,
}

/** One import, "env" and "memory", which is a memory. Its limits follow: 0 pages or more, and for a shared one at most 32,768. */
const MEMORY_IMPORT = [1, 3, 101, 110, 118, 6, 109, 101, 109, 111, 114, 121, 2];
const [OWN_LIMITS, SHARED_LIMITS] = [
  [0, 0],
  [3, 0, 0x80, 0x80, 2],
];

/** Where a section of a valid module begins and ends, if it has that one. */
export function findSection(bytes: Uint8Array, wanted: Section): [start: number, end: number] | undefined {
  for (let at = 8; at < bytes.length;) {
    const start = at++;
    let length = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) length |= ((byte = bytes[at++]) & 0x7f) << shift;
    at += length;
    if (bytes[start] === wanted) return [start, at];
  }
  return undefined;
}

export const instantiate = (module: WebAssembly.Module, memory: WebAssembly.Memory) =>
  new WebAssembly.Instance(module, { env: { memory } }).exports;

/** Reads a file that lies beside a module. */
export type FileReader = (url: URL) => Promise<Uint8Array>;

export class KernelModule<Exports = unknown> {
  /** The contents of its file. Each thread sets them before it makes a simulation. */
  bytes!: Uint8Array;
  /** By whether the memory is shared. The two differ only in their import of it. */
  private readonly compiled = new Map<boolean, WebAssembly.Module>();
  private readonly instances = new WeakMap<WebAssembly.Memory, Exports>();

  async load(read: FileReader, url: URL): Promise<void> {
    this.bytes ??= await read(url);
  }

  compiledFor({ buffer }: WebAssembly.Memory): WebAssembly.Module {
    const { bytes, compiled } = this;
    const isShared = !(buffer instanceof ArrayBuffer);
    if (!compiled.has(isShared)) {
      const [start, end] = findSection(bytes, Section.imports)!;
      const imports = [...MEMORY_IMPORT, ...(isShared ? SHARED_LIMITS : OWN_LIMITS)];
      const own = [...bytes.subarray(0, start), Section.imports, imports.length, ...imports, ...bytes.subarray(end)];
      compiled.set(isShared, new WebAssembly.Module(Uint8Array.from(own)));
    }
    return compiled.get(isShared)!;
  }

  on(memory: WebAssembly.Memory): Exports {
    if (!this.instances.has(memory))
      this.instances.set(memory, instantiate(this.compiledFor(memory), memory) as Exports);
    return this.instances.get(memory)!;
  }
}

export const ENGINE_KERNELS = new KernelModule<Kernels>();

/** Takes the contents of compiled.wasm. Only a thread's own entry knows how to read a file. */
export function useKernels(file: Uint8Array): void {
  ENGINE_KERNELS.bytes = file;
}
