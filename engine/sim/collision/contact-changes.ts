import type { Digests } from '../../formats/digests.ts';
import type { ContactList, Contacts } from './contact-list.ts';

/** Contacts, and how they differ from those of the last earlier tick in which the game asked. */
export interface ContactChanges extends Contacts {
  /** For each contact: 1 if these two did not touch before. */
  readonly began: Uint8Array;
  /** The pairs that touched before, and no longer do. They are handles, because either may be gone. */
  readonly ended: { readonly count: number; readonly a: Float64Array; readonly b: Float64Array };
}

/** The contacts of one way of asking, as pairs of handles. They are never changed, so checkpoints share them. */
export interface RememberedContacts {
  kinds: [string, string];
  team?: string;
  allies: boolean;
  handles: Float64Array;
}

const nameOf = ({ kinds, team, allies }: Omit<RememberedContacts, 'handles'>) =>
  `contacts(${[...kinds, ...(team === undefined ? [] : [team]), ...(allies ? ['allies'] : [])].join(', ')})`;

function mix(handle: number): number {
  const bits = Math.imul(handle ^ Math.imul(handle / 0x100000000, 0x7feb352d), 0x9e3779b1);
  return Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
}

/** Either way round, because two of one kind trade places when their rows do. */
function hashOfPair(a: number, b: number): number {
  const bits = Math.imul(mix(Math.min(a, b)), 3) ^ mix(Math.max(a, b));
  return bits ^ (bits >>> 16);
}

/** Remembers which pairs touched, for the contacts whose changes a game asks for. */
export class ContactMemory {
  private before = new Map<string, RememberedContacts>();
  /** What this tick has found. Outside a tick, as in `draw`, nothing is remembered. */
  private latest?: Map<string, RememberedContacts>;

  compare(list: ContactList, { team, allies = false }: { team?: string; allies?: boolean }): ContactChanges {
    const { first, second, count, a, b, time } = list;
    const asked = { kinds: [first.kind.name, second.kind.name] as [string, string], team, allies };
    const earlier = this.before.get(nameOf(asked))?.handles ?? new Float64Array(0);
    // This is a hash table with linear probing, of each earlier pair's place plus 1.
    const mask = (2 << (32 - Math.clz32(earlier.length >> 1))) - 1;
    const table = new Int32Array(mask + 1);
    for (let place = 0; place < earlier.length; place += 2) {
      let at = hashOfPair(earlier[place], earlier[place + 1]) & mask;
      while (table[at] !== 0) at = (at + 1) & mask;
      table[at] = place + 1;
    }

    const [handles, began] = [new Float64Array(count * 2), new Uint8Array(count)];
    const lasts = new Uint8Array(earlier.length / 2);
    let endedCount = lasts.length;
    for (let contact = 0; contact < count; contact++) {
      const own = (handles[contact * 2] = first.handle(a[contact]));
      const other = (handles[contact * 2 + 1] = second.handle(b[contact]));
      began[contact] = 1;
      for (let at = hashOfPair(own, other) & mask; table[at] !== 0 && began[contact]; at = (at + 1) & mask) {
        const one = earlier[table[at] - 1];
        const two = earlier[table[at]];
        if (one === own ? two !== other : one !== other || two !== own) continue;
        began[contact] = 0;
        lasts[table[at] >> 1] = 1;
        endedCount--;
      }
    }

    const ended = { count: 0, a: new Float64Array(endedCount), b: new Float64Array(endedCount) };
    for (let pair = 0; ended.count < endedCount; pair++) {
      if (lasts[pair]) continue;
      ended.a[ended.count] = earlier[pair * 2];
      ended.b[ended.count++] = earlier[pair * 2 + 1];
    }
    this.latest?.set(nameOf(asked), { ...asked, handles });
    return { count, a, b, time, began, ended };
  }

  beginTick(): void {
    this.latest = new Map();
  }

  endTick(): void {
    for (const [name, contacts] of this.latest ?? []) this.before.set(name, contacts);
    this.latest = undefined;
  }

  checkpoint(): RememberedContacts[] {
    return [...this.before.values()];
  }

  restore(saved: RememberedContacts[]): void {
    [this.before, this.latest] = [new Map(saved.map((contacts) => [nameOf(contacts), contacts])), undefined];
  }

  digest(digests: Digests): void {
    for (const [name, { handles }] of this.before) {
      let sum = 0;
      for (let place = 0; place < handles.length; place += 2)
        sum = (sum + hashOfPair(handles[place], handles[place + 1])) | 0;
      digests.addDigest(name, sum);
    }
  }
}
