import { CLOCK_ADVICE, MATH_ADVICE, RANDOM_ADVICE } from './unrepeatable-names.ts';

function refusal(name: string, advice: string): () => never {
  return () => {
    throw new Error(`${name} ${advice}`);
  };
}

const refuseNewDate = refusal('new Date()', CLOCK_ADVICE);
const refuseDateNow = refusal('Date.now', CLOCK_ADVICE);

/** The real `Date` is left alone, because a test runner's `console.log` reads it. A date that is given in full is no clock. */
const dateWithNoClock = new Proxy(Date, {
  apply: refusal('Date()', CLOCK_ADVICE),
  construct: (target, values) => (values.length === 0 ? refuseNewDate() : Reflect.construct(target, values)),
  get: (target, name) => (name === 'now' ? refuseDateNow : Reflect.get(target, name)),
});

/** Each is an object, the name of one of its properties, and what stands there while rules run. */
const STAND_INS = [
  ...Object.entries(MATH_ADVICE).map(([name, advice]) => [Math, name, refusal(`Math.${name}`, advice)]),
  ...['getRandomValues', 'randomUUID'].map((name) => [crypto, name, refusal(`crypto.${name}`, RANDOM_ADVICE)]),
  ...['setTimeout', 'setInterval'].map((name) => [globalThis, name, refusal(name, CLOCK_ADVICE)]),
  [performance, 'now', refusal('performance.now', CLOCK_ADVICE)],
  [globalThis, 'Date', dateWithNoClock],
] as [Record<string, unknown>, string, unknown][];

/** Runs a game's rules with every function that would make two runs differ replaced by one that throws. */
export function withoutUnrepeatables<Result>(work: () => Result): Result {
  const real = STAND_INS.map(([owner, name]) => owner[name]);
  for (const [owner, name, standIn] of STAND_INS) owner[name] = standIn;
  try {
    return work();
  } finally {
    STAND_INS.forEach(([owner, name], index) => (owner[name] = real[index]));
  }
}
