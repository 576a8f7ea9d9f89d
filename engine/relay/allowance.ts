/** A token bucket: something may be spent at a steady rate, with a reserve for bursts. */
export class Allowance {
  private left: number;
  private at?: number;

  constructor(
    private readonly perSecond: number,
    private readonly reserve: number,
  ) {
    this.left = reserve;
  }

  /** Returns whether there was enough. `now` is in milliseconds. */
  spend(now: number, amount = 1): boolean {
    this.left = Math.min(this.left + ((now - (this.at ?? now)) * this.perSecond) / 1000, this.reserve) - amount;
    this.at = now;
    return this.left >= 0;
  }
}
