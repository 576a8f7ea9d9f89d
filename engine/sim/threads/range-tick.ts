// The tick as a range sees it: all that can be read, what can wait until the ranges have run, and a refusal for the rest.
import { refuse } from '../../config/range-refusal.ts';
import type { Collisions } from '../collision/collisions.ts';
import type { Camera } from '../camera/camera.ts';
import type { BurstOptions, SoundOptions } from '../effects/effects.ts';
import type { Kind } from '../entities/kind.ts';
import type { Pool } from '../entities/pool.ts';
import type { Fog } from '../fog/fog.ts';
import type { Random } from '../rules/random.ts';
import { flatNamesOf } from '../rules/variables.ts';
import type { Tick } from '../rules/tick.ts';
import type { Steering } from '../steering/steering.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import type { Deferred } from './deferred.ts';

const RECTANGLE = ['left', 'top', 'right', 'bottom', 'width', 'height'] as const;
/** What a range may use of each object as it is. */
const READS = {
  world: [...RECTANGLE, 'ticks', 'time', 'tickRate'],
  camera: [...RECTANGLE, 'x', 'y', 'zoom', 'shaking'],
  timers: ['left', 'running', 'fired'],
  tiles: ['columns', 'rows', 'cellWidth', 'cellHeight', 'at', 'isSolid', 'costAt', 'ray'],
  fog: ['at', 'sees'],
  collisions: ['within', 'inside', 'nearest', 'ray'],
  steering: ['goalOf', 'wayTo', 'canReach'],
  states: ['current', 'scene'],
} as const;

type Reads<Whole, Part extends keyof typeof READS> = Readonly<Pick<Whole, (typeof READS)[Part][number] & keyof Whole>>;

/** A pool in a range. What is added or destroyed comes and goes once all the ranges have run. */
export type RangePool<Columns> = Omit<Pool<Columns>, 'add' | 'keepInside' | 'bounceInside' | 'destroyOutside'> & {
  add(values: Parameters<Pool<Columns>['add']>[0]): void;
};

type ReadOnlyArray<Values> = Omit<Values, number | 'fill' | 'set' | 'sort' | 'reverse' | 'copyWithin'> & {
  readonly [index: number]: number;
};

/** Lists and objects lie on the tick's own thread, so a range can't read them. */
type InRange<Value> = Value extends ArrayBufferView ? ReadOnlyArray<Value> : Value extends object ? never : Value;

/** The tick of any game. */
export type AnyTick = Record<keyof Tick, unknown> & Record<'world', Record<'timers', unknown>>;

/** What the function of `eachRange` is handed, in a game whose systems are handed `Context`. */
export type RangeTick<Context extends AnyTick = Tick> = Pick<
  Context,
  'config' | 'input' | 'players' | 'random' | 'profile' | 'dt' | 'tick'
> & {
  readonly world: Reads<Context['world'], 'world'> & {
    readonly camera: Reads<Camera, 'camera'> & Pick<Camera, 'shake'>;
    readonly timers: Reads<Context['world']['timers'], 'timers'>;
    readonly tiles: Reads<TileMap, 'tiles'>;
    readonly fog: Reads<Fog, 'fog'>;
    pool<Columns>(kind: Kind<Columns>): RangePool<Columns>;
  };
  readonly collisions: Reads<Collisions, 'collisions'>;
  readonly steering: Reads<Steering, 'steering'>;
  readonly states: Reads<Context['states'], 'states'>;
  readonly effects: Omit<Context['effects'], 'music'>;
  readonly variables: { readonly [Name in keyof Context['variables']]: InRange<Context['variables'][Name]> };
};

/** A stand-in for an object, with some of its members, some others in their place, and no way to write. */
function narrowed(
  source: () => object,
  owner: string,
  reads: readonly string[],
  others: Record<string, unknown> = {},
): object {
  const real = source() as Record<string, unknown>;
  const members = Object.getOwnPropertyDescriptors(
    Object.getPrototypeOf(real) === Object.prototype ? {} : Object.getPrototypeOf(real),
  );
  const standIn = {};
  for (const name of new Set([...Object.keys(real), ...Object.keys(members)])) {
    const method = members[name]?.value;
    const set = () => refuse(`Changing ${owner}.${name}`);
    const refused = () => refuse(`${owner}.${name}`);
    const isRead = reads.includes(name);
    const fixed = others[name] ?? (method && (isRead ? method.bind(real) : refused));
    const get = fixed ? () => fixed : isRead ? () => (source() as Record<string, unknown>)[name] : refused;
    Object.defineProperty(standIn, name, { get, set, enumerable: isRead });
  }
  return Object.preventExtensions(standIn);
}

/** `tick` is the whole tick, or a helper thread's mirror of it. */
export function createRangeTick(tick: Tick, deferred: Deferred, random: Random): Tick {
  const { world, effects } = tick;
  const throwing =
    (name: 'burst' | 'stream') =>
    (emitter: string, x: number, y: number, { tint, scale, speed, angle }: BurstOptions = {}) =>
      deferred.call(name, [emitter, x, y, tint, scale, speed, angle]);
  const camera = narrowed(() => world.camera, 'world.camera', READS.camera, {
    shake: (...values: unknown[]) => deferred.call('shake', values),
  });
  return {
    world: narrowed(() => world, 'world', [...READS.world, 'pool', 'fog'], {
      camera,
      fog: world.ownFog && narrowed(() => world.fog, 'world.fog', READS.fog),
      timers: narrowed(() => world.timers, 'world.timers', READS.timers),
      tiles: narrowed(() => world.tiles, 'world.tiles', READS.tiles),
    }),
    collisions: narrowed(() => world.collisions, 'collisions', READS.collisions),
    steering: narrowed(() => world.steering, 'steering', READS.steering),
    states: narrowed(() => tick.states, 'states', READS.states),
    variables: narrowed(() => tick.variables, 'variables', flatNamesOf(world.sources.game.variables)),
    effects: narrowed(() => effects, 'effects', [], {
      burst: throwing('burst'),
      stream: throwing('stream'),
      sound: (sound: string, { x, y, volume, pitch, player }: SoundOptions = {}) =>
        deferred.call('sound', [sound, x, y, volume, pitch, player]),
      text: (style: string, x: number, y: number, text: unknown, { tint, scale }: BurstOptions = {}) =>
        deferred.call('text', [style, x, y, String(text), tint, scale]),
      emit: (...values: unknown[]) => deferred.call('emit', values),
    }),
    profile: {
      span: (_: string, work: () => unknown) => work(),
      count: (name: string, amount = 1) => deferred.count(name, amount),
      level: (...values: unknown[]) => deferred.call('level', values),
    },
    ...{ config: tick.config, input: tick.input, players: tick.players, random, dt: 0, tick: 0 },
  } as unknown as Tick;
}
