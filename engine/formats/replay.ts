import * as v from 'valibot';
import { quote } from '../config/input-error.ts';
import type { ConfigValues } from '../config/values.ts';
import { JsonDocument } from './json-document.ts';
import type { SourceFile } from './source-file.ts';
import { MAX_TICKS, type LogEntry, type Recording } from './events.ts';
import { readSavedGame, writeSavedGame } from './saved-game.ts';
import { amount, atLeast, finite, list, named, oneOf, only, text, whole } from './shapes.ts';

/** A run with all that it needs beside the game's code and art. */
export interface Replay extends Recording {
  game: string;
  /** A digest of the asset manifest. */
  assets: string;
  /** Every value as the defaults and the tuning file had it. */
  config: ConfigValues;
  /** The text of each scene that the run loaded. */
  scenes: Record<string, string>;
  /** Of the state at its end. A run that ended in a fault has none. */
  hash?: string;
}

const tick = whole(0, MAX_TICKS);
const value = v.union([finite, v.boolean(), v.string()], 'expected a number, text, true or false.');
const handle = whole(0, Number.MAX_SAFE_INTEGER);
const sprite = v.optional(text);

/** An entry is written as its tick, its type, and then these, in order. */
const ENTRIES = {
  pointer: { x: finite, y: finite },
  action: { actions: list(text), value: v.pipe(finite, v.minValue(0), v.maxValue(1)) },
  command: { name: text, payload: v.optional(v.unknown()) },
  patch: { path: text, value },
  edit: {
    change: v.union(
      [
        only({ action: oneOf(['set']), handle, values: named(finite), sprite }),
        only({ action: oneOf(['spawn']), kind: text, values: named(amount), sprite }),
        only({ action: oneOf(['destroy']), handle }),
      ],
      'expected an edit that sets, spawns or destroys.',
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
  seed: whole(0, 0xffffffff),
  ticks: tick,
  hash: v.optional(text),
  assets: text,
  config: named(value),
  set: named(value),
  scenes: named(text),
  origin: v.optional(text),
  hashes: list(v.strictTuple([tick, text], 'expected [tick, hash].')),
  log: list(row),
});

function rowOf({ tick, type, ...rest }: LogEntry): unknown[] {
  const fields: Record<string, unknown> = type === 'edit' ? { change: rest } : rest;
  return [tick, type, ...Object.keys(ENTRIES[type]).flatMap((key) => (fields[key] === undefined ? [] : [fields[key]]))];
}

function entryOf([tick, type, ...values]: unknown[]): LogEntry {
  const fields = Object.keys(ENTRIES[type as EntryType]).map((key, index) => [
    key,
    key === 'payload' ? structuredClone(values[index]) : values[index],
  ]); // with prototypes, as a live one has
  return { tick, type, ...(type === 'edit' ? (values[0] as object) : Object.fromEntries(fields)) };
}

export function writeReplay({ game, start, end, hash, assets, config, scenes, origin, hashes, log }: Replay): string {
  const { scene, state, seed, overrides } = start;
  const parts = {
    ...{ format: 'emberfield-replay', version: 1, game, scene, state, seed, ticks: end, hash, assets, config },
    ...{ set: overrides, scenes, origin: origin && writeSavedGame(origin), hashes, log: log.map(rowOf) },
  };
  const lines = Object.entries(parts).filter(([, part]) => part !== undefined);
  return `{\n${lines.map(([key, part]) => `"${key}": ${JSON.stringify(part)}`).join(',\n')}\n}\n`;
}

/** Reads a replay. With `game`, one of another game is refused. */
export function readReplay(file: SourceFile, game?: string): Replay {
  const document = new JsonDocument(file);
  const { scene, state, seed, set, ticks, origin, log: rows, ...rest } = document.read('emberfield-replay', 1, shape);
  if (game !== undefined && rest.game !== game)
    document.fail(['game'], `it is a replay of the game ${quote(rest.game)}, not "${game}".`);
  const saved = origin === undefined ? undefined : readSavedGame({ path: file.path, text: origin }, rest.game);
  const first = saved?.checkpoint.ticks ?? 0;
  if (ticks < first) document.fail(['ticks'], `it begins at tick ${first}, and can't end before that.`);
  const log = (rows as unknown[][]).map(entryOf);
  const misplaced = log.findIndex(({ tick }, index) => tick < (log[index - 1]?.tick ?? first) || tick > ticks);
  if (misplaced >= 0) document.fail(['log', misplaced], `the log's ticks must rise, from ${first} to ${ticks}.`);
  return { ...rest, start: { scene, state, seed, overrides: set }, end: ticks, origin: saved, log };
}
