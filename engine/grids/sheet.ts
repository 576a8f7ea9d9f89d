// A grid's memory, which all threads share, and its kernels.
import { MAX_THREADS } from '../formats/threads.ts';
import { f32, i32, u8, type CellLayout, type Column, type FeatureMemory, type FeatureRegion } from '../sim/index.ts';
import type { Kernels } from './compiled.ts';
import { typeNumberOf, type GridDefinition } from './definition.ts';
import { CHUNK, GridWord, MOST_CHUNKS, STRIDE } from './layout.ts';

/** Vector loops read this many values past a grid's last. */
const PADDING = 64;

/** Which sorts of rule a game has for a grid. They are all declared before any scene starts. */
export interface RuleUses {
  updates: boolean;
  /** How many move its cells. Each has a bit of `awake`. */
  moves: number;
}

export class Sheet<Values extends Column = Column> {
  /** The descriptor's address and words. A helper thread knows the layout only by these. */
  address = 0;
  words!: Int32Array;
  floats!: Float32Array;
  values!: Values;
  touched!: Uint8Array;
  awake!: Uint8Array;
  digests!: Int32Array;
  revisions!: Int32Array;
  /** For rules: the boxes of the parts to run, a byte for each chunk that has changed, and a second copy of the cells. */
  readonly parts: FeatureRegion<Int32Array>;
  readonly changed: FeatureRegion<Uint8Array>;
  readonly spare: FeatureRegion<Values>;
  /** This thread's two buffers for rules. */
  buffers!: { address: number; old: Values; values: Values };
  readonly scratch: { readonly address: number };
  private readonly regions;

  constructor(
    readonly name: string,
    readonly definition: GridDefinition<Values>,
    readonly memory: FeatureMemory,
    readonly uses: RuleUses,
    private wanted: CellLayout,
  ) {
    const { type } = definition;
    const cells = () => this.wanted.columns * this.wanted.rows;
    const hasRules = uses.updates || uses.moves > 0;
    this.regions = {
      descriptor: memory.reserve(i32, GridWord.length),
      values: memory.reserve(type, () => cells() + PADDING),
      marks: memory.reserve(u8, MOST_CHUNKS * 2),
      counts: memory.reserve(i32, MOST_CHUNKS * 3),
      buffers: memory.reserve(type, () => (hasRules ? MAX_THREADS * 2 * STRIDE * STRIDE : 0)),
    };
    this.parts = memory.reserve(i32, hasRules ? MOST_CHUNKS * 4 : 0);
    this.changed = memory.reserve(u8, uses.updates ? MOST_CHUNKS : 0);
    this.spare = memory.reserve(type, () => (uses.updates ? cells() : 0));
    // Areas take four bytes for each cell, distances some for each column of a band, and a checkpoint one chunk.
    this.scratch = memory.reserveScratch(
      () => (this.wanted.columns + CHUNK) * (this.wanted.rows + CHUNK) * 4 + MOST_CHUNKS * 16,
    );
  }

  get columns(): number {
    return this.words[GridWord.columns];
  }

  get rows(): number {
    return this.words[GridWord.rows];
  }

  get layout(): CellLayout {
    const { columns, rows, floats } = this;
    return { columns, rows, cellWidth: floats[GridWord.cellWidth], cellHeight: floats[GridWord.cellHeight] };
  }

  get wraps(): boolean {
    return this.definition.edges === 'wrap';
  }

  /** The chunks in a band. */
  get across(): number {
    return this.words[GridWord.across];
  }

  /** A band is a row of chunks. */
  get bands(): number {
    return this.words[GridWord.down];
  }

  get chunks(): number {
    return this.across * this.bands;
  }

  /** Takes its views. The first time, it also clears its cells. */
  open(): void {
    const { memory, regions } = this;
    const { type, outside = 0 } = this.definition;
    const [address, words] = ([this.address, this.words] = [regions.descriptor.address, regions.descriptor.values]);
    this.floats = memory.view(f32, address, GridWord.length);
    const isNew = this.columns === 0;
    if (memory.thread === 0) {
      const { columns, rows, cellWidth, cellHeight } = this.wanted;
      const [marks, counts] = [regions.marks.address, regions.counts.address];
      memory.view(type, address, 16 / type.array.BYTES_PER_ELEMENT).fill(outside);
      words.set(
        [
          regions.values.address,
          typeNumberOf(type),
          31 - Math.clz32(type.array.BYTES_PER_ELEMENT),
          columns,
          rows,
          Number(this.wraps),
        ],
        GridWord.values,
      );
      words.set(
        [
          Math.ceil(columns / CHUNK),
          Math.ceil(rows / CHUNK),
          marks,
          marks + MOST_CHUNKS,
          counts,
          counts + MOST_CHUNKS * 8,
        ],
        GridWord.across,
      );
      this.floats.set([cellWidth, cellHeight], GridWord.cellWidth);
    }
    this.values = memory.view(type, regions.values.address, this.columns * this.rows);
    [this.touched, this.awake] = [GridWord.touched, GridWord.awake].map((word) =>
      memory.view(u8, words[word], this.chunks),
    );
    this.digests = memory.view(i32, words[GridWord.digests], this.chunks * 2);
    this.revisions = memory.view(i32, words[GridWord.revisions], this.chunks);
    const [old, values] = [0, 1].map((which) => {
      const first = (memory.thread * 2 + which) * STRIDE * STRIDE;
      return regions.buffers.values.subarray(first, first + STRIDE * STRIDE) as Values;
    });
    this.buffers = { address: old.byteOffset, old, values };
    if (isNew && memory.thread === 0) this.clear();
  }

  /** Takes the layout of a saved state, with no cells yet. */
  resize(layout: CellLayout): void {
    this.wanted = layout;
    this.memory.layOut();
    this.clear();
  }

  checkSameCells(other: Sheet): void {
    if (other.columns !== this.columns || other.rows !== this.rows || other.wraps !== this.wraps)
      throw new Error(`the grids "${this.name}" and "${other.name}" must have the same columns, rows and edges.`);
  }

  touchAll(): void {
    this.touched.fill(1);
    this.awake.fill(0xff);
  }

  call<Name extends keyof Kernels>(kernel: Name, ...values: number[]): number {
    return this.memory.call(kernel, this.address, ...values);
  }

  /** Runs a kernel on all threads, with the descriptor as its first value. */
  run<Name extends keyof Kernels>(kernel: Name, count: number, grain: number, ...values: number[]): number {
    return this.memory.run(kernel, { count, grain, values: [this.address, ...values] });
  }

  /** The bands that are worth a thread. */
  get bandGrain(): number {
    return Math.ceil(256 / this.columns);
  }

  private clear(): void {
    this.values.fill(0);
    this.touchAll();
  }
}
