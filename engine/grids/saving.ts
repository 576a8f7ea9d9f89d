// A grid in checkpoints. A chunk is copied only if it has changed since the last, so checkpoints share the rest.
import type { CellLayout, Column } from '../sim/index.ts';
import type { Changes } from './changes.ts';
import { CHUNK } from './layout.ts';
import type { Sheet } from './sheet.ts';

/** A chunk whose cells are all alike is that one number. */
type Chunk = Column | number;

export interface SavedGrid {
  layout: CellLayout;
  chunks: Chunk[];
  awake?: Uint8Array;
}

export class Saving {
  private chunks: Chunk[] = [];
  /** The revision of which each is a copy. */
  private revisions: number[] = [];

  constructor(
    private readonly sheet: Sheet,
    private readonly changes: Changes,
  ) {}

  save(): SavedGrid {
    const { sheet, chunks, revisions, list } = this;
    this.changes.refresh();
    sheet.revisions.forEach((revision, chunk) => {
      if (revisions[chunk] === revision) return;
      const cells = sheet.call('copyChunk', chunk, list.byteOffset, 0);
      chunks[chunk] = sheet.call('areAllAlike', list.byteOffset, cells) ? list[0] : list.slice(0, cells);
      revisions[chunk] = revision;
    });
    return { layout: sheet.layout, chunks: [...chunks], awake: this.awake?.slice() };
  }

  /** Returns whether its layout is another now. */
  restore({ layout, chunks, awake }: SavedGrid): boolean {
    const { sheet, changes } = this;
    const isOther = JSON.stringify(layout) !== JSON.stringify(sheet.layout);
    if (isOther) {
      sheet.resize(layout);
      [this.chunks, this.revisions] = [[], []];
    }
    changes.refresh();
    const { list } = this;
    chunks.forEach((saved, chunk) => {
      if (Object.is(saved, this.chunks[chunk]) && this.revisions[chunk] === sheet.revisions[chunk]) return;
      if (typeof saved === 'number') list.fill(saved);
      else list.set(saved);
      sheet.call('copyChunk', chunk, list.byteOffset, 1);
      sheet.touched[chunk] = 1;
    });
    changes.refresh();
    [this.chunks, this.revisions] = [[...chunks], [...sheet.revisions]];
    if (awake) sheet.awake.set(awake);
    else sheet.awake.fill(0xff);
    return isOther;
  }

  digest(): unknown {
    this.changes.refresh();
    return [Object.values(this.sheet.layout), this.sheet.digests.slice(), this.awake?.slice()];
  }

  private get awake(): Uint8Array | undefined {
    return this.sheet.uses.moves > 0 ? this.sheet.awake : undefined;
  }

  private get list(): Column {
    const { memory, definition, scratch } = this.sheet;
    return memory.view(definition.type, scratch.address, CHUNK * CHUNK);
  }
}
