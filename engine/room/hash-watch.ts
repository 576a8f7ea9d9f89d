/** So many hashes are kept for a host that lags, or from one that is ahead. */
const KEPT = 32;

/** Holds this peer's hashes against the host's, whichever of the two comes first. */
export class HashWatch {
  private readonly own = new Map<number, string>();
  private readonly hosts = new Map<number, string>();

  /** Returns whether the two differ at that tick. */
  note(whose: 'own' | 'hosts', tick: number, hash: string): boolean {
    const hashes = this[whose].set(tick, hash);
    if (hashes.size > KEPT) hashes.delete(hashes.keys().next().value!);
    return this.own.has(tick) && this.hosts.has(tick) && this.own.get(tick) !== this.hosts.get(tick);
  }
}
