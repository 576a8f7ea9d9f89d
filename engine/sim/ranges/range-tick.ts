// The tick as a range sees it: all that can be read, what can wait until the ranges have run, and a refusal for the rest.
import { refuse } from '../../config/range-refusal.ts';
import { RECTANGLE_KEYS } from '../basics/rectangle.ts';
import { ON_TICK, OPTIONAL, type RangeFeatures } from '../feature-list.ts';
import type { Feature, Reads } from '../features/feature.ts';
import type { BurstOptions, SoundOptions } from '../effects/effects.ts';
import type { Kind } from '../entities/kind.ts';
import type { Pool } from '../entities/pool.ts';
import type { Random } from '../basics/random.ts';
import { flatNamesOf } from '../rules/variables.ts';
import type { Tick } from '../game/tick.ts';
import type { Deferred } from './deferred.ts';

/** What a range may use of the world and the states. Each feature has such a list of its own. */
const WORLD_READS = [...RECTANGLE_KEYS, 'ticks', 'time', 'tickRate', 'resolve', 'isIsometric'] as const;
const STATE_READS = ['current', 'scene'] as const;

/** A pool in a range. What is added or destroyed comes and goes once all the ranges have run. */
export type RangePool<Columns> = Omit<
  Pool<Columns>,
  'add' | 'keepInside' | 'bounceInside' | 'wrapInside' | 'destroyOutside'
> & {
  add(values: Parameters<Pool<Columns>['add']>[0]): void;
};

type ReadOnlyArray<Values> = Omit<Values, number | 'fill' | 'set' | 'sort' | 'reverse' | 'copyWithin'> & {
  readonly [index: number]: number;
};

/** Lists and objects lie on the tick's own thread, so a range can't read them. */
type InRange<Value> = Value extends ArrayBufferView ? ReadOnlyArray<Value> : Value extends object ? never : Value;

/** The tick of any game. */
export type AnyTick = Record<keyof Tick, unknown>;

/** What the function of `eachRange` is handed, in a game whose systems are handed `Context`. */
export type RangeTick<Context extends AnyTick = Tick> = Pick<
  Context,
  'config' | 'input' | 'players' | 'random' | 'profile' | 'dt' | 'tick'
> &
  RangeFeatures<Context['world']> & {
    readonly world: Reads<Context['world'], typeof WORLD_READS> & {
      pool<Columns>(kind: Kind<Columns>): RangePool<Columns>;
      use<State, Readable>(feature: Feature<State, unknown, Readable>): Pick<State, Readable & keyof State>;
    };
    readonly states: Reads<Context['states'], typeof STATE_READS>;
    /** Never set: it carries the game's own type. */
    readonly game?: Context;
    readonly effects: Omit<Context['effects'], 'music' | 'hitStop' | 'slowMotion'>;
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
  // V8 would turn a second plain object with other getters of the same names into a dictionary, and inline no call through it.
  const standIn = Object.create({});
  for (const name of new Set([...Object.getOwnPropertyNames(real), ...Object.keys(members)])) {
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
  const features: Record<string, object> = {};
  [...world.features].forEach(([{ name, inRange }, state], index) => {
    if (!inRange) return;
    const { reads, defers = [] } = inRange;
    const waiting = (method: string) => [
      method,
      (...values: unknown[]) => deferred.call('feature', [index, method, values]),
    ];
    const owner = ON_TICK.includes(name as never) ? name : `world.${name}`;
    features[name] = narrowed(() => state as object, owner, reads, Object.fromEntries(defers.map(waiting)));
  });
  const use = (feature: Feature) =>
    feature.forRanges?.(world.use(feature)) ?? refuse(`Using ${feature.name}, which has no "inRange",`);
  return {
    // A game that lacks a feature is told that, and not that a range can't have it.
    world: narrowed(() => world, 'world', [...WORLD_READS, 'pool', ...Object.keys(OPTIONAL)], { ...features, use }),
    ...Object.fromEntries(ON_TICK.map((name) => [name, features[name]])),
    states: narrowed(() => tick.states, 'states', STATE_READS),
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
