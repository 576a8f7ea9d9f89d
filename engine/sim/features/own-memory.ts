// The regions of the heap and the kernels of a game's own feature.
import { InputError, quote, unknownName } from '../../config/input-error.ts';
import type { Column, FieldType } from '../basics/number-types.ts';
import type { ChunkedKernel, Heap } from '../memory/heap.ts';
import { findSection, Section, type KernelModule } from '../memory/kernel-module.ts';
import { MOST_ARGUMENTS } from '../threads/job-board.ts';

/** Some of the memory that all threads share. It may move between ticks, so take both of these anew in each. */
export interface FeatureRegion<Values extends Column> {
  readonly values: Values;
  /** Where kernels find it. */
  readonly address: number;
}

/** A feature's part of the memory that all threads share, and its kernels, which work on that. */
export interface FeatureMemory {
  /** A region of zeros. Ask for it in `create`, and use it from `start` on. */
  reserve<Values extends Column>(type: FieldType<Values>, length: number): FeatureRegion<Values>;
  /** Calls a kernel on this thread. */
  call(kernel: string, ...values: number[]): number;
  /** Calls a kernel with `first`, `end`, `scratch` and the values, for stretches of 0 to `count` on all threads. Returns the sum of its results. A stretch is a multiple of `grain`, by default 1,024. */
  run(kernel: string, job: { count: number; grain?: number; values?: readonly number[] }): number;
}

/** Returns the bytes if they are a module that can run on the heap. */
export function checkKernels(feature: string, file: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(file);
  const fault = (what: string) => new InputError(`the kernels of feature ${quote(feature)} ${what}`);
  if (!WebAssembly.validate(bytes)) throw fault('are no WebAssembly module.');
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
  if (imports.length !== 1 || imports[0].kind !== 'memory')
    throw fault('must import their memory, and nothing else. Compile them with --importMemory.');
  if (findSection(bytes, Section.data))
    throw fault("have data of their own, which would overwrite the engine's. Keep tables in a region.");
  return bytes;
}

export class OwnMemory implements FeatureMemory {
  /** Each reserves a region, and returns the function that takes its view. There are none once they have run. */
  private wanted?: (() => () => void)[] = [];
  private kernels?: () => Record<string, ChunkedKernel>;

  constructor(
    private readonly feature: string,
    private readonly heap: Heap,
    private readonly module?: KernelModule<Record<string, ChunkedKernel>>,
  ) {}

  reserve<Values extends Column>(type: FieldType<Values>, length: number): FeatureRegion<Values> {
    const { heap, wanted } = this;
    if (!wanted) throw this.fault('may reserve memory only in create.');
    if (!Number.isInteger(length) || length < 0) throw this.fault(`can't reserve ${quote(length)} values.`);
    let view: Values | undefined;
    wanted.push(() => {
      const region = heap.reserve(type, length, 0);
      return () => (view = heap.view(region));
    });
    const placed = () => view ?? this.refuseEarlyUse();
    return {
      get values() {
        return placed();
      },
      get address() {
        return placed().byteOffset;
      },
    };
  }

  call(kernel: string, ...values: number[]): number {
    return Reflect.apply(this.named(kernel, values, 0), undefined, values) ?? 0;
  }

  run(kernel: string, { count, grain = 1024, values = [] }: Parameters<FeatureMemory['run']>[1]): number {
    if (![count, grain].every(Number.isInteger) || count < 0 || grain < 1)
      throw this.fault(`needs whole numbers as count and grain, not ${quote(count)} and ${quote(grain)}.`);
    if (values.length > MOST_ARGUMENTS) throw this.fault(`can give a kernel at most ${MOST_ARGUMENTS} values.`);
    return this.heap.runInChunks(this.named(kernel, values, 3), count, grain, [...values]);
  }

  /** @internal */
  place(): () => void {
    const openers = this.wanted!.map((reserve) => reserve());
    this.wanted = undefined;
    this.kernels = this.module && this.heap.reserveKernels(this.module);
    return () => openers.forEach((open) => open());
  }

  /** A value that is missing would be the address 0, in the engine's own memory. */
  private named(name: string, values: readonly unknown[], given: number): ChunkedKernel {
    if (!this.module) throw this.fault('has no "kernels".');
    const kernels = this.kernels?.() ?? this.refuseEarlyUse();
    if (!kernels[name]) throw new InputError(unknownName('kernel', name, Object.keys(kernels)));
    const wanted = kernels[name].length - given;
    if (values.length !== wanted || values.some((value) => typeof value !== 'number'))
      throw this.fault(`must give ${name} ${wanted} values, all numbers. For a region, give its address.`);
    return kernels[name];
  }

  private refuseEarlyUse(): never {
    throw this.fault('has no memory until its create has returned. Fill it in start.');
  }

  private fault(what: string): Error {
    return new Error(`feature ${quote(this.feature)} ${what}`);
  }
}
