import { digestOf, hashOf } from './hash.ts';

/** The state's hash in parts: 32 bits for each kind's field, each variable and so on, under the name that rules know it by. */
export class Digests {
  readonly parts = new Map<string, number>();

  /** Adds a digest that is already worked out. */
  addDigest(name: string, digest: number): void {
    this.parts.set(name, ((this.parts.get(name) ?? 0) + digest) >>> 0);
  }

  addValue(name: string, value: unknown): void {
    this.addDigest(name, digestOf(value));
  }

  /** All parts as one. A part that is 0, such as a field that nothing uses, adds nothing. */
  get hash(): string {
    return hashOf(Object.fromEntries([...this.parts].filter(([, digest]) => digest !== 0)));
  }

  /** The names of the parts that both have, and that differ. */
  differences(other: Digests): string[] {
    return [...this.parts].flatMap(([name, digest]) => ((other.parts.get(name) ?? digest) === digest ? [] : [name]));
  }
}

/** Where two runs part ways. */
export interface Difference {
  tick: number;
  parts: string[];
  /** The other run was recorded with another version of the engine's arithmetic. */
  hasEngineChanged?: boolean;
}

const MOST_NAMED = 6;

/** Such as `tick 60: enemy.x, enemy.y`. */
export function describeDifference({ tick, parts, hasEngineChanged }: Difference): string {
  const more = parts.length > MOST_NAMED ? ` and ${parts.length - MOST_NAMED} more` : '';
  const excuse = hasEngineChanged ? ' (the engine has changed since it was recorded)' : '';
  return `tick ${tick}: ${parts.slice(0, MOST_NAMED).join(', ')}${more}${excuse}`;
}
