// A replay's file. docs/files.md describes it.
import { strToU8 } from 'fflate';
import * as v from 'valibot';
import { InputError, quote } from '../../config/input-error.ts';
import type { ConfigValues } from '../../config/values.ts';
import { MAX_PLAYERS, type LogEntry } from '../../formats/events.ts';
import { JsonDocument } from '../../formats/json-document.ts';
import { cornersShape } from '../../formats/level-shapes.ts';
import { amount, atLeast, finite, list, named, oneOf, only, text, whole } from '../../formats/shapes.ts';
import { checkRecordingSize, type SourceFile } from '../../formats/source-file.ts';
import { checksOfEarlierReplay } from '../migrations/replays.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { EventLog, type PackedLog } from './event-log.ts';
import { HashLog, type PackedHashes } from './hash-log.ts';
import { LAST_TICK, MAX_TICKS, type Recording } from './recording.ts';
import { readSavedGame, writeSavedGame } from './saved-game-file.ts';

/** A run with all that it needs beside the game's code and art. */
export interface Replay extends Recording {
  game: string;
  /** The version of the engine's arithmetic that its hashes were made with. */
  arithmetic: number;
  /** A hash of the asset manifest. */
  assets: string;
  /** Every value as the defaults and the tuning file had it. */
  config: ConfigValues;
  /** The text of each scene that the run loaded. */
  scenes: Record<string, string>;
}

const VERSION = 2;

const tick = whole(0, LAST_TICK);
const value = v.union([finite, v.boolean(), v.string()], 'expected a number, text, true or false.');
const override = v.lazy((input) => (typeof input === 'object' ? only({ value, scenes: named(value) }) : value));
const handle = whole(0, Number.MAX_SAFE_INTEGER);
const player = whole(0, MAX_PLAYERS - 1);
const sprite = v.optional(text);
const json = v.pipe(
  text,
  v.check((given) => v.is(v.pipe(text, v.parseJson()), given), 'expected JSON as text.'),
);

/** An entry is written as its tick, its player unless that is 0, its type, and then these, in order. */
const ENTRIES = {
  pointer: { x: finite, y: finite },
  action: { actions: list(text), value: v.pipe(finite, v.minValue(0), v.maxValue(1)) },
  command: { name: text, payload: v.optional(v.unknown()) },
  join: { name: text },
  leave: {},
  patch: { path: text, value: override },
  edit: {
    change: v.union(
      [
        only({
          action: oneOf(['set']),
          handle,
          values: named(v.union([finite, text, list(only({ x: finite, y: finite }))])),
          sprite,
        }),
        only({
          action: oneOf(['spawn']),
          kind: text,
          values: named(v.union([amount, cornersShape])),
          json: v.optional(named(json)),
          sprite,
        }),
        only({ action: oneOf(['destroy']), handle }),
        only({ action: oneOf(['paint']), grid: text, value: finite, radius: finite, line: cornersShape }),
        only({
          action: oneOf(['drag']),
          handle,
          grip: v.optional(only({ x: finite, y: finite, across: finite, down: finite })),
        }),
        only({
          action: oneOf(['data']),
          root: v.union([only({ variable: text }), only({ feature: text }), only({ field: text, handle })]),
          path: list(v.union([text, finite, only({ at: handle })])),
          change: oneOf(['set', 'add', 'remove']),
          json: v.optional(json),
        }),
      ],
      'expected an edit that sets, spawns, destroys, drags, paints or changes data.',
    ),
  },
};
type EntryType = keyof typeof ENTRIES;

const rowFault = 'expected [tick, type, …].';
const rowShapes = new Map<unknown, v.GenericSchema>(
  Object.entries(ENTRIES).map(([type, fields]) => [
    type,
    v.strictTuple([tick, text, ...Object.values(fields)], rowFault),
  ]),
);
const anyRow = v.looseTuple([tick, oneOf(Object.keys(ENTRIES))], rowFault);
const row = v.lazy((input) => rowShapes.get(Array.isArray(input) && input[1]) ?? anyRow);

const shape = atLeast({
  game: text,
  scene: text,
  state: v.optional(text),
  seed: finite,
  ticks: tick,
  assets: text,
  config: named(value),
  set: named(override),
  scenes: named(text),
  origin: v.optional(text),
  // Its rows are checked one at a time, so that a long log is never held twice.
  log: v.custom<unknown[]>(Array.isArray, 'expected a list in [ ].'),
});

const digests = v.pipe(
  text,
  v.base64('expected base64.'),
  v.transform(fromBase64),
  v.check(({ length }) => length % 4 === 0, 'expected four bytes for each part.'),
  v.transform(({ buffer }) => new Uint32Array(buffer)),
);

const checksShape = atLeast({
  arithmetic: whole(1, Number.MAX_SAFE_INTEGER),
  kinds: v.optional(
    v.pipe(
      named(whole(0, 63)),
      v.check((ids) => new Set(Object.values(ids)).size === Object.keys(ids).length, 'two kinds have one number.'),
    ),
  ),
  parts: list(text),
  hashes: list(v.strictTuple([tick, tick, digests], 'expected [tick, edits, digests].')),
});

function rowOf({ tick, player, type, ...rest }: LogEntry): unknown[] {
  const fields: Record<string, unknown> = type === 'edit' ? { change: rest } : rest;
  const values = Object.keys(ENTRIES[type]).map((key) => fields[key]);
  return [tick, player, type, ...values].filter((part) => part !== undefined);
}

function entryOf([tick, type, ...values]: unknown[]): LogEntry {
  const fields = Object.keys(ENTRIES[type as EntryType]).map((key, index) => [key, values[index]]);
  return { tick, type, ...(type === 'edit' ? (values[0] as object) : Object.fromEntries(fields)) };
}

/** Throws for a run that could not be read back. */
export function writeReplay(replay: Replay): string {
  const { game, start, end, arithmetic, kindIds, assets, config, scenes, origin, hashes, log } = replay;
  const { scene, state, seed, overrides } = start;
  const length = end - (origin?.checkpoint.ticks ?? 0);
  if (length > MAX_TICKS)
    throw new InputError(
      `the run has ${length} ticks, and a replay holds at most ${MAX_TICKS}. Save the game instead.`,
    );
  const hash = hashes.noted.at(-1)?.tick === end ? new HashLog(hashes).digestsAt(end).hash : undefined;
  const noted = hashes.noted.map(({ tick, edits, digests }) => [tick, edits, toBase64(new Uint8Array(digests.buffer))]);
  const parts = {
    ...{
      format: 'emberfield-replay',
      version: VERSION,
      game,
      scene,
      state,
      seed,
      ticks: end,
      hash,
      arithmetic,
      assets,
    },
    ...{ kinds: kindIds, config, set: overrides, scenes, origin: origin && writeSavedGame(origin) },
    ...{ parts: hashes.parts, hashes: noted },
  };
  const lines = Object.entries(parts).flatMap(([key, part]) =>
    part === undefined ? [] : [`"${key}": ${JSON.stringify(part)},\n`],
  );
  const rows = Array.from(new EventLog(log).entries(), (entry) => JSON.stringify(rowOf(entry)));
  const bytes = [...lines, ...rows].reduce((sum, piece) => sum + strToU8(piece).length + 1, 0);
  checkRecordingSize('the replay', bytes);
  return `{\n${lines.join('')}"log": [${rows.join(',')}]\n}\n`;
}

/** Reads a replay. With `game`, one of another game is refused. */
export function readReplay(file: SourceFile, game?: string): Replay {
  const document = new JsonDocument(file);
  const raw = document.read('emberfield-replay', VERSION, shape);
  const { scene, state, seed, set: overrides, ticks: end, assets, config, scenes } = raw;
  if (game !== undefined && raw.game !== game)
    document.fail(['game'], `it is a replay of the game ${quote(raw.game)}, not "${game}".`);
  const origin = raw.origin === undefined ? undefined : readSavedGame({ ...file, text: raw.origin }, raw.game);
  const first = origin?.checkpoint.ticks ?? 0;
  if (end < first || end - first > MAX_TICKS)
    document.fail(['ticks'], `expected a last tick from ${first} to ${first + MAX_TICKS}, not ${end}.`);
  return {
    ...{ game: raw.game, start: { scene, state, seed, overrides }, origin, end, assets, config, scenes },
    log: readLog(document, raw.log, first, end),
    ...(checksOfEarlierReplay(raw.version) ?? readChecks(document)),
  };
}

function readChecks(document: JsonDocument): Pick<Replay, 'arithmetic' | 'kindIds'> & { hashes: PackedHashes } {
  const { arithmetic, kinds, parts, hashes } = document.shaped(checksShape);
  const noted = hashes.map(([tick, edits, digests], index) =>
    digests.length <= parts.length
      ? { tick, edits, digests }
      : document.fail(['hashes', index], `it has ${digests.length} digests, and "parts" names ${parts.length}.`),
  );
  return { arithmetic, kindIds: kinds, hashes: { parts, noted } };
}

function readLog(document: JsonDocument, rows: unknown[], first: number, end: number): PackedLog {
  const log = new EventLog();
  rows.forEach((given, index) => {
    const hasPlayer = Array.isArray(given) && typeof given[1] === 'number';
    const entry = entryOf(document.shaped(row, hasPlayer ? given.toSpliced(1, 1) : given, ['log', index]) as unknown[]);
    if (hasPlayer) entry.player = document.shaped(player, given[1], ['log', index, 1]);
    if (entry.tick < (log.tickAt(index - 1) ?? first) || entry.tick > end)
      document.fail(['log', index], `the log's ticks must rise, from ${first} to ${end}.`);
    // A patch or an edit acts before the input of its tick.
    const isChange = entry.type === 'patch' || entry.type === 'edit';
    let at = index;
    while (isChange && log.tickAt(at - 1) === entry.tick && !log.isChange(at - 1)) at--;
    log.insert(at, entry);
  });
  return log.pack();
}
