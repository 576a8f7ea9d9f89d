// What a range does beyond its own rows. It is written down, and carried out by the tick's thread in the order of the ranges, so
// it does not matter which thread ran which.
import { refuse } from '../../config/range-refusal.ts';
import type { Column } from '../basics/number-types.ts';
import type { Word } from '../entities/string-table.ts';
import { STAGED_ROWS } from '../entities/pool-storage.ts';
import type { Deferral } from '../entities/pool-rows.ts';
import type { Pool } from '../entities/pool.ts';
import type { Tick } from '../game/tick.ts';
import { CommandBuffer } from './command-buffer.ts';

enum Command {
  destroy,
  spawn,
  add,
  call,
  query,
  fail,
}

type Maybe = number | undefined;

const throwing =
  (call: 'burst' | 'stream') =>
  ({ effects }: Tick, name: string, x: number, y: number, tint: Maybe, scale: Maybe, speed: Maybe, angle: Maybe) =>
    effects[call](name as never, x, y, { tint, scale, speed, angle });

/** The calls that wait. Their options go as plain values, which a command buffer carries faster than an object. */
const CALLS = {
  burst: throwing('burst'),
  stream: throwing('stream'),
  sound: ({ effects }: Tick, name: string, x: Maybe, y: Maybe, volume: Maybe, pitch: Maybe, player: Maybe) =>
    effects.sound(name as never, { x, y, volume, pitch, player }),
  text: ({ effects }: Tick, name: string, x: number, y: number, text: string, tint: Maybe, scale: Maybe) =>
    effects.text(name as never, x, y, text, { tint, scale }),
  emit: ({ effects }: Tick, name: string, payload: unknown) => effects.emit(name, payload),
  feature({ world }: Tick, index: number, method: string, values: unknown[]) {
    const state = [...world.features.values()][index] as Record<string, (...values: unknown[]) => void>;
    state[method](...values);
  },
  learn: ({ world }: Tick, word: Word) => world.entities.setting.strings.learn(word),
  count: ({ profile }: Tick, name: string, amount: number) => profile.count(name, amount),
  level: ({ profile }: Tick, name: string, value: number) => profile.level(name, value),
};
const CALL_NAMES = Object.keys(CALLS) as (keyof typeof CALLS)[];

/** A spawn sets these itself. */
const SET_BY_SPAWN = ['x', 'y', 'previousX', 'previousY', 'ticket', 'flags'];

const stagedColumns = new WeakMap<object, { name: string; column: Column; template: Column }[]>();

function columnsToStage({ storage: { columns, template } }: Pool) {
  if (!stagedColumns.has(columns)) {
    const names = Object.keys(columns).filter((name) => !SET_BY_SPAWN.includes(name));
    stagedColumns.set(
      columns,
      names.map((name) => ({ name, column: columns[name], template: template.get(name)! })),
    );
  }
  return stagedColumns.get(columns)!;
}

/** One thread's record of its ranges. Each is its number, its length and its commands. */
export class Deferred implements Deferral {
  commandBuffer = new CommandBuffer();
  private own?: Pool;
  private first = 0;
  private end = 0;
  private start = 0;
  /** For each pool that this range has spawned in: how often. A spawn's row is the thread's own, past all that the pool uses. */
  private readonly spawns = new Map<Pool, number>();
  private readonly counts = new Map<string, number>();
  private readonly queried = new Set<Pool>();

  constructor(
    private readonly pools: readonly Pool[],
    private readonly heap: { lane: number; lanes: number; kernels: { fillRow(pool: number, row: number): void } },
  ) {}

  begin(range: number, own: Pool | undefined, first: number, end: number): void {
    this.own = own;
    this.first = first;
    this.end = end;
    this.commandBuffer.writeNumber(range);
    this.commandBuffer.writeNumber(0);
    this.start = this.commandBuffer.length;
  }

  /** A range that did nothing but write its rows leaves nothing on the command buffer. */
  finish(): void {
    const { commandBuffer, spawns, counts, queried, start } = this;
    if (spawns.size + counts.size + queried.size > 0) {
      for (const [pool, made] of spawns)
        for (let spawn = Math.max(made - STAGED_ROWS, 0); spawn < made; spawn++) this.writeSpawn(pool, spawn);
      for (const [name, amount] of counts) this.call('count', [name, amount]);
      for (const pool of queried) this.writeCommand(Command.query, pool);
      for (const kept of [spawns, counts, queried]) kept.clear();
    }
    commandBuffer.values[start - 1] = commandBuffer.length - start;
    if (commandBuffer.length === start) commandBuffer.length -= 2;
  }

  /** Ends a range with its error in place of its commands. */
  fail(error: unknown): void {
    const { commandBuffer } = this;
    commandBuffer.length = this.start;
    for (const kept of [this.spawns, this.counts, this.queried]) kept.clear();
    commandBuffer.writeNumber(Command.fail);
    commandBuffer.write(error instanceof Error ? [error.message, error.stack] : [String(error)]);
    this.finish();
  }

  destroy(pool: Pool, row: number): void {
    this.writeCommand(Command.destroy, pool);
    this.commandBuffer.writeNumber(row);
  }

  spawn(pool: Pool, x: number, y: number): number {
    const made = this.spawns.get(pool) ?? 0;
    if (made >= STAGED_ROWS) this.writeSpawn(pool, made);
    this.spawns.set(pool, made + 1);
    const row = this.stagedRow(pool, made);
    this.heap.kernels.fillRow(pool.storage.address, row);
    for (const array of pool.compounds?.arrays.values() ?? []) array.at(row).fill(0);
    pool.storage.columns.x[row] = x;
    pool.storage.columns.y[row] = y;
    return row;
  }

  add(pool: Pool, values: object): void {
    this.writeCommand(Command.add, pool);
    const own: Record<string, unknown> = { ...values };
    for (const name of pool.compounds?.arrays.keys() ?? []) own[name] &&= Array.from(own[name] as Column);
    this.commandBuffer.write(own);
  }

  isStaged(pool: Pool, row: number): boolean {
    const place = row - this.stagedRow(pool, 0);
    return place >= 0 && place < Math.min(this.spawns.get(pool) ?? 0, STAGED_ROWS);
  }

  checkRow(pool: Pool, row: number): void {
    if (pool === this.own && row >= this.first && row < this.end) return;
    if (row >= 0 && !this.isStaged(pool, row))
      refuse(`Changing row ${row} of ${pool.kind.name}, which is not the range's own,`);
  }

  refuse(what: string): never {
    return refuse(what);
  }

  call(name: keyof typeof CALLS, values: unknown[]): void {
    this.commandBuffer.writeNumber(Command.call);
    this.commandBuffer.writeNumber(CALL_NAMES.indexOf(name));
    this.commandBuffer.write(values);
  }

  count(name: string, amount: number): void {
    this.counts.set(name, (this.counts.get(name) ?? 0) + amount);
  }

  noteQuery(pool: Pool): void {
    this.queried.add(pool);
  }

  private stagedRow({ storage }: Pool, spawn: number): number {
    return storage.columns.x.length - (this.heap.lanes - this.heap.lane) * STAGED_ROWS + (spawn % STAGED_ROWS);
  }

  private writeCommand(command: Command, pool: Pool): void {
    this.commandBuffer.writeNumber(command);
    this.commandBuffer.writeNumber(this.pools.indexOf(pool));
  }

  /** Its place, and each column in which it differs from a new row, up to a −1. Its arrays follow. */
  private writeSpawn(pool: Pool, spawn: number): void {
    const { commandBuffer } = this;
    const [row, columns] = [this.stagedRow(pool, spawn), columnsToStage(pool)];
    this.writeCommand(Command.spawn, pool);
    commandBuffer.writeNumber(pool.storage.columns.x[row]);
    commandBuffer.writeNumber(pool.storage.columns.y[row]);
    for (let index = 0; index < columns.length; index++) {
      const value = columns[index].column[row];
      if (Object.is(value, columns[index].template[0])) continue;
      commandBuffer.writeNumber(index);
      commandBuffer.writeNumber(value);
    }
    commandBuffer.writeNumber(-1);
    for (const array of pool.compounds?.arrays.values() ?? [])
      for (const value of array.at(row)) commandBuffer.writeNumber(value);
  }
}

/** Carries out the commands on the threads' command buffers, range by range. Throws the error of the first range that failed. */
export function carryOut(commandBuffers: readonly CommandBuffer[], tick: Tick, onQuery: (pool: Pool) => void): void {
  const ranges: { number: number; commandBuffer: CommandBuffer; first: number; end: number }[] = [];
  for (const commandBuffer of commandBuffers)
    for (let at = 0; at < commandBuffer.length; at += commandBuffer.values[at + 1] + 2)
      ranges.push({
        number: commandBuffer.values[at],
        commandBuffer,
        first: at + 2,
        end: at + 2 + commandBuffer.values[at + 1],
      });
  const { entities } = tick.world;
  for (const { commandBuffer, first, end } of ranges.sort((a, b) => a.number - b.number))
    for (commandBuffer.at = first; commandBuffer.at < end;) {
      const command = commandBuffer.readNumber();
      if (command === Command.fail) {
        const [message, stack] = commandBuffer.read() as string[];
        throw Object.assign(new Error(message), stack && { stack });
      }
      const index = commandBuffer.readNumber();
      if (command === Command.call)
        Reflect.apply(CALLS[CALL_NAMES[index]], undefined, [tick, ...(commandBuffer.read() as unknown[])]);
      else if (command === Command.destroy) entities.pools[index].destroy(commandBuffer.readNumber());
      else if (command === Command.query) onQuery(entities.pools[index]);
      else if (command === Command.add)
        entities.of(entities.pools[index].kind).spawnWith(commandBuffer.read() as Record<string, number>);
      else readSpawn(commandBuffer, entities.of(entities.pools[index].kind));
    }
}

function readSpawn(commandBuffer: CommandBuffer, pool: Pool): void {
  const columns = columnsToStage(pool);
  const row = pool.spawn(commandBuffer.readNumber(), commandBuffer.readNumber());
  for (let index; (index = commandBuffer.readNumber()) >= 0;) {
    const value = commandBuffer.readNumber();
    if (row >= 0) columns[index].column[row] = value;
  }
  for (const { values, length } of pool.compounds?.arrays.values() ?? [])
    for (let index = 0; index < length; index++) {
      const value = commandBuffer.readNumber();
      if (row >= 0 && !Object.is(value, 0)) values[row * length + index] = value;
    }
}
