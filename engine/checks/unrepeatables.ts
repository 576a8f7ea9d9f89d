import {
  CLOCK_ADVICE,
  LANGUAGE_ADVICE,
  LOCALE_METHODS,
  MATH_ADVICE,
  RANDOM_ADVICE,
  ZONE_ADVICE,
  ZONE_METHODS,
} from './unrepeatable-names.ts';

function refusal(name: string, advice: string): () => never {
  return () => {
    throw new Error(`${name} ${advice}`);
  };
}

const refuseNewDate = refusal('new Date()', CLOCK_ADVICE);
const refuseDateNow = refusal('Date.now', CLOCK_ADVICE);
const refuseLocalDate = refusal('A date with no time zone', ZONE_ADVICE);

/** The forms of text that are the same moment everywhere: a day alone, or a time with its zone. */
const ZONED_DATE = /^\d{4}(-\d\d){0,2}(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/;
const zoned = <Value>(value: Value) =>
  typeof value !== 'string' || ZONED_DATE.test(value) ? value : refuseLocalDate();
const DATE_FUNCTIONS = new Map<string | symbol, unknown>([
  ['now', refuseDateNow],
  ['parse', (text: string) => new Date(text).getTime()],
]);

/** The real `Date` is left alone, because a test runner's `console.log` reads it. A moment that is given in full is no clock. */
const dateWithNoClock = new Proxy(Date, {
  apply: refusal('Date()', CLOCK_ADVICE),
  construct(target, values) {
    if (values.length === 0) refuseNewDate();
    return values.length === 1 ? new target(zoned(values[0])) : refuseLocalDate();
  },
  get: (target, name) => DATE_FUNCTIONS.get(name) ?? Reflect.get(target, name),
});

const refusedIntl = new Proxy({}, { get: (_, name) => refusal(`Intl.${String(name)}`, LANGUAGE_ADVICE)() });

/** Each is an object, the name of one of its properties, and what stands there while rules run. */
const STAND_INS = [
  ...Object.entries(MATH_ADVICE).map(([name, advice]) => [Math, name, refusal(`Math.${name}`, advice)]),
  ...['getRandomValues', 'randomUUID'].map((name) => [crypto, name, refusal(`crypto.${name}`, RANDOM_ADVICE)]),
  ...['setTimeout', 'setInterval'].map((name) => [globalThis, name, refusal(name, CLOCK_ADVICE)]),
  [globalThis, 'Date', dateWithNoClock],
  [globalThis, 'Intl', refusedIntl],
  ...ZONE_METHODS.map((name) => [Date.prototype, name, refusal(`A date's ${name}`, ZONE_ADVICE)]),
  ...Object.entries(LOCALE_METHODS).flatMap(([owner, names]) =>
    names.map((name) => [Reflect.get(globalThis, owner).prototype, name, refusal(name, LANGUAGE_ADVICE)]),
  ),
] as [Record<string, unknown>, string, unknown][];

const realNow = performance.now.bind(performance);
const refuseStopwatch = refusal('performance.now', CLOCK_ADVICE);
/** A frame of a stack that lies in a library, or in the command line's bundle, where nothing tells whose code it is. */
const MAYBE_LIBRARY = /node_modules|\bgame\.mjs\b/;

/** Many libraries time themselves, which does no harm. */
function nowForLibraries(): number {
  const [, caller = ''] = new Error().stack?.match(/.*:\d+:\d+/g) ?? [];
  return MAYBE_LIBRARY.test(caller) ? realNow() : refuseStopwatch();
}

const WITH_NO_STOPWATCH: typeof STAND_INS = [...STAND_INS, [performance as never, 'now', nowForLibraries]];

/** Runs a game's rules with every function that would make two runs differ replaced by one that throws. */
export function withoutUnrepeatables<Result>(work: () => Result, mayTimeItself = false): Result {
  const standIns = mayTimeItself ? STAND_INS : WITH_NO_STOPWATCH;
  const real = standIns.map(([owner, name]) => owner[name]);
  for (const [owner, name, standIn] of standIns) owner[name] = standIn;
  try {
    return work();
  } finally {
    standIns.forEach(([owner, name], index) => (owner[name] = real[index]));
  }
}
