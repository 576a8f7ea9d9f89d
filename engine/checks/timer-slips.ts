import { distance } from 'fastest-levenshtein';
import { quote } from '../config/input-error.ts';

/** Ticks after a timer's first start by which the game has had a whole tick in which to ask about it. */
const GRACE_TICKS = 2;

/** Names that differ only in a number are of one family, such as `wave 1` and `wave 2`. */
const familyOf = (name: string) => String(name).replace(/\d+/g, '0');

/** Whether two names are one, but for capitals, punctuation, a doubled letter or two letters that changed places. */
function isSameWord(a: string, b: string): boolean {
  const [first, second] = [a, b].map((name) => name.toLowerCase().replace(/[\s_.-]/g, ''));
  const undoubled = (name: string) => name.replace(/(.)\1/g, '$1');
  const at = [...first].findIndex((letter, index) => letter !== second[index]);
  const swapped = first.slice(0, at) + first[at + 1] + first[at] + first.slice(at + 2);
  return first === second || (first.length > 3 && (undoubled(first) === undoubled(second) || swapped === second));
}

/** Whether one name could be a slip for the other. Two that end in another letter, such as `gunA` and `gunB`, are a series. */
function isNear(a: string, b: string): boolean {
  const length = Math.max(a.length, b.length);
  return length > 3 && a.slice(0, -1) !== b.slice(0, -1) && distance(a, b) <= (length < 8 ? 1 : 2);
}

/**
 * Finds misspelt timers in a game that does not list its own. Asking about a timer that was never started is no mistake by
 * itself. It is one if a timer with the same word for a name was started, or one with a near name that nothing asks about.
 */
export class TimerSlips {
  private ticks = 0;
  private readonly started = new Map<string, { name: string; tick: number }>();
  /** For each family that was asked about: the started ones that it is like, and how many of all those it was compared with. */
  private readonly asked = new Map<string, { alike: string[]; compared: number }>();

  beginTick(): void {
    this.ticks++;
  }

  note(name: string, use: 'start' | 'ask'): void {
    const family = familyOf(name);
    if (use === 'start') {
      if (!this.started.has(family)) this.started.set(family, { name, tick: this.ticks });
      return;
    }
    const asked = this.asked.get(family) ?? { alike: [], compared: 0 };
    this.asked.set(family, asked);
    if (this.started.has(family)) return;
    if (asked.compared < this.started.size) {
      const unseen = [...this.started.keys()].slice(asked.compared);
      asked.alike.push(...unseen.filter((other) => isSameWord(family, other) || isNear(family, other)));
      asked.compared = this.started.size;
    }
    for (const other of asked.alike) {
      const { name: meant, tick } = this.started.get(other)!;
      if (isSameWord(family, other) || (!this.asked.has(other) && this.ticks >= tick + GRACE_TICKS))
        throw new Error(
          `it asks about the timer ${quote(name)}, which was never started, and ${quote(meant)} was. Spell them alike or, if they are two timers, list all of the game's under "timers" in defineGame.`,
        );
    }
  }
}
