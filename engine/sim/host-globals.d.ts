// The few globals that the simulation uses beyond the language itself. Browsers, workers and Node all have them, but
// TypeScript declares them only with the DOM, which simulation code is checked without.
declare namespace WebAssembly {
  class Memory {
    constructor(descriptor: { initial: number; maximum?: number; shared?: boolean });
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }
  function validate(bytes: Uint8Array): boolean;
  class Module {
    static imports(module: Module): { kind: string }[];
    constructor(bytes: Uint8Array);
  }
  class Instance {
    constructor(module: Module, imports: object);
    readonly exports: object;
  }
}

declare function atob(base64: string): string;

declare class URL {
  constructor(url: string, base: string);
}

interface ImportMeta {
  url: string;
}

declare class TextDecoder {
  constructor(label?: string, options?: { fatal: boolean; ignoreBOM: boolean });
  decode(bytes?: Uint8Array): string;
}

declare function structuredClone<Value>(value: Value): Value;
declare class TextEncoder {
  encode(text: string): Uint8Array<ArrayBuffer>;
}
