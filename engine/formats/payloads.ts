// What a command may carry. A game for several declares it, because a payload from another machine may be anything.
import { InputError, quote } from '../config/input-error.ts';
import { MAX_PLAYERS } from './events.ts';

/** No world is wider, so the squares and sums of such numbers stay finite in any column. */
const LARGEST = 1e7;
const LONGEST_TEXT = 200;

const isNumber = (value: unknown) => typeof value === 'number' && Math.abs(value) <= LARGEST;
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const SORTS = {
  number: { says: 'a number within ±10,000,000', fits: isNumber },
  handle: { says: 'a handle', fits: (value: unknown) => Number.isSafeInteger(value) && (value as number) >= 0 },
  boolean: { says: 'true or false', fits: (value: unknown) => typeof value === 'boolean' },
  text: {
    says: `a text of at most ${LONGEST_TEXT} characters`,
    fits: (value: unknown) => typeof value === 'string' && value.length <= LONGEST_TEXT,
  },
};
type Sort = keyof typeof SORTS | 'point';

/**
 * A sort of value by its name, a whole number from `[least, most]`, `['oneOf', …]` some texts, `['listOf', shape]`, or an object
 * of such. A key that ends in `?` may be left out.
 */
export type PayloadShape =
  | Sort
  | readonly [least: number, most: number]
  | readonly ['oneOf', ...string[]]
  | readonly ['listOf', PayloadShape]
  | { readonly [key: string]: PayloadShape };

/** Returns what is wrong with a value, if anything. */
function faultIn(value: unknown, shape: PayloadShape, place: string): string | undefined {
  const unless = (fits: boolean, expected: string) =>
    fits ? undefined : `${place} must be ${expected}, not ${quote(value)}.`;
  if (shape === 'point') return faultIn(value, { x: 'number', y: 'number' }, place);
  if (typeof shape === 'string') return unless(SORTS[shape].fits(value), SORTS[shape].says);
  if (!isRecord(shape)) {
    const [first, ...rest] = shape as readonly unknown[];
    if (first === 'oneOf') return unless(rest.includes(value), `one of ${rest.map((each) => quote(each)).join(', ')}`);
    if (first !== 'listOf') {
      const [least, most] = shape as [number, number];
      const isWithin = Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
      return unless(isWithin, `a whole number from ${least} to ${most}`);
    }
    if (!Array.isArray(value)) return unless(false, 'a list');
    return value.map((item, index) => faultIn(item, rest[0] as PayloadShape, `${place}[${index}]`)).find(Boolean);
  }
  if (!isRecord(value)) return unless(false, 'an object');
  const parts = Object.entries(shape).map(([key, part]) => ({ key, name: key.replace(/\?$/, ''), part }));
  const stray = Object.keys(value).find((name) => !parts.some((part) => part.name === name));
  if (stray !== undefined) return `${place} has ${quote(stray)}, which its shape in "payloads" lacks.`;
  return parts
    .filter(({ key, name }) => key === name || value[name] !== undefined)
    .map(({ name, part }) => faultIn(value[name], part as PayloadShape, `${place}.${name}`))
    .find(Boolean);
}

/** A game, as far as its players and their commands go. */
export interface Shared {
  name: string;
  players: number;
  commands: Record<string, (...values: never[]) => void>;
  payloads: Record<string, PayloadShape>;
}

/** Throws unless a game for several has this command, and declares such a payload for it. */
export function checkPayload({ commands, payloads }: Shared, name: string, payload: unknown): void {
  if (!Object.hasOwn(commands, name)) throw new InputError(`there is no command ${quote(name)}.`);
  const fault = Object.hasOwn(payloads, name)
    ? faultIn(payload, payloads[name], 'its payload')
    : payload !== undefined && 'it has a payload, so a game for several players must give its shape in "payloads".';
  if (fault) throw new InputError(`command ${quote(name)}: ${fault}`);
}

/** Throws for a game whose number of players is none that can be. */
export function checkPlayers({ name, players }: Shared): void {
  if (!Number.isInteger(players) || players < 1 || players > MAX_PLAYERS)
    throw new InputError(
      `game "${name}": "players" is a whole number from 1 to ${MAX_PLAYERS}, not ${quote(players)}.`,
    );
}
