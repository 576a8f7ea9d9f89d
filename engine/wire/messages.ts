// The messages that go as JSON. Each side checks all that it receives against these shapes.
import * as v from 'valibot';
import { MAX_PLAYERS } from '../formats/events.ts';
import { MAX_NAME } from './limits.ts';
import { ROOM_CODE } from './room-code.ts';

const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const text = (longest: number) => v.pipe(v.string(), v.maxLength(longest));
const message = <const Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.strictObject({ type: v.literal(type), ...entries });

const count = whole(0, 0xffffffff);
const seat = whole(0, MAX_PLAYERS - 1);
const code = v.pipe(v.string(), v.regex(ROOM_CODE));
const secret = v.pipe(v.string(), v.regex(/^[\w-]{22}$/));

/** A name with nothing in it that would break a line or turn the text around it. */
export const cleanName = (given: string) =>
  [...given.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '').trim()].slice(0, MAX_NAME).join('');
const name = v.pipe(text(MAX_NAME * 2), v.transform(cleanName));

/** What peers must have in common. All but the game's name are hashes. */
const build = v.strictObject({ game: text(100), engine: text(20), code: text(20), scenes: text(20), art: text(20) });
const difference = { tick: count, parts: v.pipe(v.array(text(100)), v.maxLength(30)) };
const hash = message('hash', { tick: count, hash: text(20) });

const hello = message('hello', {
  protocol: count,
  /** With none, it opens a room. */
  room: v.optional(code),
  secret: v.optional(secret),
  /** Its earlier connection is dead, whatever the relay thinks. */
  insists: v.boolean(),
  name,
  build,
  seats: whole(2, MAX_PLAYERS),
  /** The seat that it wants in a new room. */
  seat,
  tickRate: v.pipe(v.number(), v.minValue(1), v.maxValue(1000)),
  /** Where its own run stands, and which of the room's matches that run is, if any. */
  tick: count,
  match: v.optional(count),
});

const toRelay = v.variant('type', [
  hello,
  hash,
  message('ping', { at: v.number() }),
  message('name', { name }),
  /** It needs a checkpoint, it has taken in a piece of one, and it has the whole. */
  message('ask', {}),
  message('got', { transfer: count }),
  message('ready', { transfer: count }),
  message('differs', difference),
  message('remove', { seat }),
  message('bye', {}),
]);

const member = v.strictObject({ seat, name, status: v.picklist(['here', 'joining', 'lagging', 'away']) });

const toPeer = v.variant('type', [
  hash,
  message('welcome', { room: code, secret, seat }),
  /** The room has a new code, and the old one lets nobody else in. */
  message('code', { room: code }),
  /** The turns after this one start at `tick`. With no `transfer`, the room goes on from this peer's own run. Each new game in a room is another `match`. */
  message('begin', { match: count, tick: count, transfer: v.optional(count) }),
  /** `awaited` are the seats of those who have the match and are away, while nobody can go on without them. */
  message('roster', { members: v.array(member), host: seat, awaited: v.array(seat) }),
  message('pong', { at: v.number() }),
  /** To the one who gives a checkpoint: it is wanted from `tick` or later, it may go on by one piece, or it is no longer wanted. */
  message('want', { transfer: count, tick: count }),
  message('more', { transfer: count }),
  message('stop', { transfer: count }),
  message('differs', { ...difference, seat }),
  /** With a `passing` cause, a later try may be let in. */
  message('refused', { reason: text(300), passing: v.optional(v.picklist(['other build', 'no seat yet'])) }),
]);

export type Passing = (ToPeer & { type: 'refused' })['passing'];
export type Build = v.InferOutput<typeof build>;
export type Hello = v.InferOutput<typeof hello>;
export type ToRelay = v.InferOutput<typeof toRelay>;
export type ToPeer = v.InferOutput<typeof toPeer>;

/** These two throw for anything else. */
export const readToRelay = (json: string): ToRelay => v.parse(toRelay, JSON.parse(json));
export const readToPeer = (json: string): ToPeer => v.parse(toPeer, JSON.parse(json));
