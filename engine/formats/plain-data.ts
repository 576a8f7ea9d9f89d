// A game's own data: lists, plain objects, Maps, Sets and typed arrays, nested. `structuredClone` copies it, and devalue writes it
// into files. The one walk here digests it, and refuses what those two would lose or change.
import { quote } from '../config/input-error.ts';
import { digestOf, scramble } from './hash.ts';
import type { KeptData } from './kept-data.ts';

/** Copying and writing are recursive, and the stack of a browser's worker is small. */
const MOST_DEPTH = 200;
/** About the bytes of an object, and of each value in one. */
const [OBJECT_BYTES, VALUE_BYTES] = [32, 12];

enum Tag {
  number = 1,
  text,
  other,
  part,
  list,
  object,
  map,
  set,
  typedArray,
}

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

class Walk {
  digest = 0;
  bytes = 0;
  /**
   * Each object so far, with its digest, which is 0 until it is finished. Two equal objects digest as one that lies in two places,
   * because a restore makes copies of those that a game took from its own constants.
   */
  private readonly seen = new Map<object, number>();
  private readonly keys: unknown[] = [];

  constructor(
    public name: string,
    private readonly onNumber?: (value: number) => void,
  ) {}

  add(value: unknown): void {
    this.bytes += VALUE_BYTES;
    if (typeof value === 'number') this.addNumber(value);
    else if (typeof value === 'string') this.addText(value);
    else if (typeof value === 'function' || typeof value === 'symbol') this.refuse(`is a ${typeof value}`);
    else if (typeof value === 'object' && value !== null) this.addObject(value);
    else this.addText(String(value), Tag.other);
  }

  private mix(tag: Tag, word: number): void {
    this.digest = scramble(Math.imul(this.digest + tag, 0x9e3779b1) ^ word);
  }

  private addNumber(value: number): void {
    this.onNumber?.(value);
    float[0] = Number.isNaN(value) ? -Number.MIN_VALUE : value; // a NaN's bits differ between processors
    this.mix(Tag.number, floatWords[0]);
    this.mix(Tag.number, floatWords[1]);
  }

  private addText(text: string, tag = Tag.text): void {
    this.mix(tag, text.length);
    for (let index = 0; index < text.length; index++) this.mix(tag, text.charCodeAt(index));
  }

  private addAt(key: unknown, value: unknown): void {
    this.keys.push(key);
    this.add(value);
    this.keys.pop();
  }

  private addObject(value: object): void {
    const { seen, digest: before } = this;
    let own = seen.get(value);
    if (own === undefined) {
      seen.set(value, (this.digest = 0));
      this.addContents(value);
      seen.set(value, (own = this.digest));
      this.digest = before;
    }
    this.mix(Tag.part, own);
  }

  private addContents(value: object): void {
    this.bytes += OBJECT_BYTES;
    if (this.keys.length > MOST_DEPTH) this.refuse(`lies over ${MOST_DEPTH} deep`, 'Keep a long chain as a list.');
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Array.prototype) {
      const list = value as unknown[];
      this.mix(Tag.list, list.length);
      for (let index = 0; index < list.length; index++) this.addAt(index, list[index]);
    } else if ('createCompounds' in value) {
      this.refuse('is from array() or data()', 'Those declare fields. Here, give a list or an object as it is.');
    } else if (prototype === Object.prototype) {
      this.addProperties(value as Record<string, unknown>);
    } else if (prototype === Map.prototype) {
      this.mix(Tag.map, (value as Map<unknown, unknown>).size);
      for (const [key, item] of value as Map<unknown, unknown>) {
        this.addAt(key, key);
        this.addAt(key, item);
      }
    } else if (prototype === Set.prototype) {
      this.mix(Tag.set, (value as Set<unknown>).size);
      for (const item of value as Set<unknown>) this.addAt(undefined, item);
    } else if (ArrayBuffer.isView(value) && 'length' in value) {
      this.addTypedArray(value);
    } else if ('@handle' in value) {
      this.refuse('is an entity object', 'Keep its handle.');
    } else {
      this.refuse(prototype ? `is an instance of ${value.constructor.name || 'a class'}` : 'has no prototype');
    }
  }

  private addProperties(object: Record<string, unknown>): void {
    const keys = Object.keys(object);
    this.mix(Tag.object, keys.length);
    for (const key of keys) {
      if (key === '__proto__') this.refuse('has the key "__proto__"', 'Use a Map for keys that people choose.');
      this.addText(key);
      this.addAt(key, object[key]);
    }
  }

  private addTypedArray(values: ArrayBufferView): void {
    if (values.byteLength !== values.buffer.byteLength || !(values.buffer instanceof ArrayBuffer))
      this.refuse('is a view of other memory', 'Keep a copy, from its slice().');
    this.bytes += values.byteLength;
    this.mix(Tag.typedArray, digestOf(values));
    if (this.onNumber && values instanceof Float64Array) values.forEach(this.onNumber);
  }

  private refuse(
    fault: string,
    advice = 'State holds numbers, text, switches, lists, plain objects, Maps, Sets and typed arrays.',
  ): never {
    const steps = this.keys.slice(0, 8).map(stepTo).join('') + (this.keys.length > 8 ? '…' : '');
    throw new TypeError(`${this.name}${steps} ${fault}, which can't be saved or rewound. ${advice}`);
  }
}

function stepTo(key: unknown): string {
  if (typeof key === 'string' && /^[a-z_$][\w$]*$/i.test(key)) return `.${key}`;
  return typeof key === 'string' || typeof key === 'number' ? `[${quote(key)}]` : '[…]';
}

/** Throws a TypeError that gives the path from `name` to anything that can't be kept. Order counts, because rules can read it. */
export function walkData(
  name: string,
  value: unknown,
  onNumber?: (value: number) => void,
): { digest: number; bytes: number } {
  const walk = new Walk(name, onNumber);
  walk.add(value);
  return { digest: walk.digest >>> 0, bytes: walk.bytes };
}

export function keepData<Value>(name: string, value: Value): KeptData<Value> {
  const { bytes } = walkData(name, value);
  return { $data: structuredClone(value), bytes };
}

/** Keeps several values under their keys. An object that lies in two of them is still one. */
export function keepTogether(
  entries: [key: string, name: string, value: unknown][],
): KeptData<Record<string, unknown>> {
  const walk = new Walk('');
  for (const [, name, value] of entries) Object.assign(walk, { name }).add(value);
  return {
    $data: structuredClone(Object.fromEntries(entries.map(([key, , value]) => [key, value]))),
    bytes: walk.bytes,
  };
}

/** Such as `a list`. */
export function sortOfData(value: unknown): string {
  if (value === null || value === undefined) return 'nothing';
  if (typeof value !== 'object') return `a ${typeof value}`;
  return Array.isArray(value) ? 'a list' : value.constructor === Object ? 'an object' : `a ${value.constructor.name}`;
}

/** Such as `a list of 3`. */
export function summaryOfData(value: unknown): string {
  if (typeof value !== 'object' || value === null) return value === undefined ? 'nothing' : quote(value);
  const { length, size } = value as { length?: number; size?: number };
  const count = value.constructor === Object ? Object.keys(value).length : (length ?? size);
  return count === undefined ? sortOfData(value) : `${sortOfData(value)} of ${count}`;
}
