// What gives another result in another run or another browser, with the way out of each. The run-time check and the lint
// rules both go by these lists.

const OWN = ['sin', 'cos', 'atan2', 'exp', 'log', 'pow', 'hypot'];
const OTHERS = 'tan asin acos atan sinh cosh tanh asinh acosh atanh expm1 log1p log2 log10 cbrt'.split(' ');
const INEXACT = 'gives different bits in different browsers.';

export const RANDOM_ADVICE = "gives other numbers in every run. Use the tick's `random`, which is seeded.";
export const CLOCK_ADVICE =
  'follows a clock, which differs in every run. Use `world.time` or `world.timers`, and `profile.span` to time your code.';
export const POWER_ADVICE = `${INEXACT} Use \`pow\` from emberfield/sim, or multiply.`;

/** For each function of `Math` that rules must not call, the rest of a sentence that begins with its name. */
export const MATH_ADVICE: Record<string, string> = {
  random: RANDOM_ADVICE,
  ...Object.fromEntries(OWN.map((name) => [name, `${INEXACT} Use \`${name}\` from emberfield/sim.`])),
  ...Object.fromEntries(
    OTHERS.map((name) => [name, `${INEXACT} Work it out from emberfield/sim's ${OWN.join(', ')}.`]),
  ),
};

export const LANGUAGE_ADVICE =
  "follows the player's language and browser. Leave wording to the view, and sort texts with < and >.";
export const ZONE_ADVICE = "follows the player's time zone. Use `Date.UTC`, and methods such as `getUTCHours`.";

/** The methods that go by the player's language, under the class that has them. */
export const LOCALE_METHODS = {
  String: ['localeCompare', 'toLocaleLowerCase', 'toLocaleUpperCase'],
  Number: ['toLocaleString'],
  BigInt: ['toLocaleString'],
  Date: ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'],
};

const DATE_PARTS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds'];

/** The methods of a date that go by the player's time zone. */
export const ZONE_METHODS = [
  ...DATE_PARTS.flatMap((part) => [`get${part}`, `set${part}`]),
  ...['getDay', 'getTimezoneOffset', 'toString', 'toDateString', 'toTimeString'],
];
