// The texts and paths that a game's fields hold. A column has only a code for each, which is a hash of the value. So every thread
// gives a value the same code, a column's digest is that of its values, and no code changes when a game does.
import { quote, unknownName } from '../../config/input-error.ts';
import { isCoded } from '../../formats/field-values.ts';
import { hashOf } from '../../formats/hash.ts';
import { ChangeList } from '../basics/change-list.ts';
import type { Point } from '../basics/point.ts';
import type { FieldType } from '../basics/number-types.ts';

export type Word = string | readonly Readonly<Point>[];

export interface StringTableCheckpoint {
  words: [number, Word][];
  /** How many words it had when it was last swept. */
  kept: number;
  /** The further words that it may gain, by its last count of the numbers that a sweep would search. */
  allowed?: number;
}

/** Turns one field's values into its column's numbers, and back. */
export interface Coder {
  encode(value: unknown): number;
  decode(code: number): Word;
}

/** It is swept once it has doubled, and grown by this many words and by one for this many numbers that must be searched. */
const [SPARE_WORDS, NUMBERS_FOR_WORD] = [64, 16];
const MOST_UNSHARED = 10_000;
const NO_POINTS: Word = Object.freeze([]);

const frozen = (word: Word): Word =>
  typeof word === 'string' || Object.isFrozen(word) ? word : Object.freeze(word.map((point) => Object.freeze(point)));

export class StringTable {
  /** The new words that helper threads have yet to get. */
  readonly unshared = new ChangeList<Word>(MOST_UNSHARED);
  private words = new Map<number, Word>();
  private kept = 0;
  private allowed = 0;

  /** It gives nothing for a field of numbers. `onWord` hears of each text or path that is encoded. */
  coderOf(name: string, type: FieldType, onWord?: (word: Word) => void): Coder | undefined {
    const { options } = type;
    if (options)
      return {
        decode: (code) => options[code] ?? options[0],
        encode(value) {
          if (!options.includes(value as string)) throw new RangeError(unknownName(name, String(value), options));
          return options.indexOf(value as string);
        },
      };
    if (!isCoded(type)) return undefined;
    const isPath = type.name === 'path';
    return {
      decode: (code) => this.words.get(code) ?? (isPath ? NO_POINTS : ''),
      encode: (value) => {
        const fits = isPath
          ? Array.isArray(value) && value.every((point) => Number.isFinite(point?.x + point?.y))
          : typeof value === 'string';
        if (!fits)
          throw new TypeError(
            `${name} takes ${isPath ? 'a list of points with x and y' : 'text'}, not ${quote(value)}.`,
          );
        const word = isPath ? (value as Point[]).map(({ x, y }) => ({ x: x + 0, y: y + 0 })) : (value as string);
        onWord?.(word);
        return this.learn(word);
      },
    };
  }

  /** Returns its code, of 52 bits. */
  learn(word: Word): number {
    if (word.length === 0) return 0;
    const code = parseInt(
      hashOf(typeof word === 'string' ? word : [Float64Array.from(word.flatMap(({ x, y }) => [x, y]))]).slice(3),
      16,
    );
    if (this.words.has(code)) return code;
    this.words.set(code, frozen(word));
    this.unshared.add(word);
    return code;
  }

  /** Forgets the words whose codes are nowhere, if there may be many by now. `holders` gives all the state's 64-bit numbers. */
  sweep(holders: () => Float64Array[]): void {
    const { words } = this;
    const surplus = words.size - this.kept * 2 - SPARE_WORDS;
    if (surplus <= this.allowed) return;
    const lists = holders();
    this.allowed = lists.reduce((sum, { length }) => sum + length, 0) / NUMBERS_FOR_WORD;
    if (surplus <= this.allowed) return;
    this.words = new Map();
    for (const list of lists) for (const code of list) if (words.has(code)) this.words.set(code, words.get(code)!);
    [this.kept, this.allowed] = [this.words.size, 0];
    this.unshared.items = undefined;
  }

  checkpoint(): StringTableCheckpoint {
    return { words: [...this.words], kept: this.kept, allowed: this.allowed };
  }

  restore({ words, kept, allowed = 0 }: StringTableCheckpoint): void {
    this.words = new Map(words.map(([code, word]) => [code, frozen(word)]));
    [this.kept, this.allowed] = [kept, allowed];
    this.unshared.items = undefined;
  }
}
