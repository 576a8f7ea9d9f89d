// Which chunks have changed. Every call says what it writes. Code that has taken `values` may have written anywhere, so until the
// tick ends, all chunks are compared with their digests whenever that matters.
import type { Sheet } from './sheet.ts';

export class Changes {
  private isExposed = false;

  constructor(private readonly sheet: Sheet) {}

  /** Some code takes the cells. Sleep is state, so a change must wake rules alike whenever the digests were last taken. */
  expose(): void {
    if (!this.isExposed && this.hasSleepers) this.digest(false);
    this.isExposed = true;
  }

  /** A rule must wake where anything was written before it. */
  beforeRule(): void {
    this.findWrites();
  }

  /** A rule has woken what it should, so its changes must not be found later and wake more. */
  afterRule(): void {
    if (this.isExposed && this.hasSleepers) this.digest(false);
  }

  /** No code holds the cells any more. */
  close(): void {
    this.findWrites();
    this.isExposed = false;
  }

  /** Between ticks: brings each chunk's digest and revision up to date. */
  refresh(): void {
    this.close();
    this.digest(false);
  }

  private get hasSleepers(): boolean {
    return this.sheet.uses.moves > 0;
  }

  private findWrites(): void {
    if (!this.isExposed) return;
    this.sheet.touched.fill(1);
    if (this.hasSleepers) this.digest(true);
  }

  private digest(wakes: boolean): void {
    const { sheet } = this;
    if (sheet.touched.includes(1)) sheet.run('digestChunks', sheet.chunks, 16, Number(wakes));
  }
}
