import { MISSES } from './misses.js';
import { peerOf, PEERS } from './peers/notes.js';

export function quantile(samples, share) {
  return Float64Array.from(samples).sort()[Math.max(0, Math.ceil(share * samples.length) - 1)];
}

/** The result that compares the 99th percentile of some ticks with their median. */
export const slowTicks = (work, ticks, most) => ({
  work,
  ours: [quantile(ticks, 0.99)],
  label: 'its median',
  theirs: ticks,
  goal: { most },
});

function describe(samples) {
  const median = quantile(samples, 0.5);
  return {
    median,
    spread: median && (quantile(samples, 0.75) - quantile(samples, 0.25)) / median,
    samples: samples.length,
  };
}

/**
 * A result has our samples, perhaps those of another side, and a goal. `faster` is the least that its median may be
 * over ours; `most` is the most that ours may be over its, or in itself where there is no other side.
 */
export function summarize({ ours, theirs, goal, unit = 'ms', ...rest }) {
  if (rest.skipped) return rest;
  const [own, other] = [describe(ours), theirs && describe(theirs)];
  const ratio = !other ? own.median : goal.faster ? other.median / own.median : own.median / other.median;
  return {
    ...rest,
    unit,
    ours: own,
    theirs: other,
    ratio,
    goal,
    met: goal.faster ? ratio >= goal.faster : ratio <= goal.most,
  };
}

export const figure = (value) =>
  value >= 1000 ? Math.round(value).toLocaleString('en-US') : String(Number(value.toPrecision(3)));

/** A Markdown table, with a column for the goals if they are wanted. */
export function formatTable(results, { withGoals }) {
  const side = (part, unit) =>
    `${figure(part.median)} ${unit}${part.samples > 1 ? ` ±${Math.round(part.spread * 50)}%` : ''}`;
  const rows = results.map(({ work, unit, ours, label, theirs, ratio, goal, met, skipped }) =>
    skipped
      ? [work, '', `${label}: ${skipped}`, '', '']
      : [
          work,
          side(ours, unit),
          theirs ? `${label}: ${side(theirs, unit)}` : '',
          !theirs ? '' : goal.faster ? `${figure(ratio)} times as fast` : `${figure(ratio)} times as much`,
          `${goal.faster ? `at least ${goal.faster}` : `at most ${figure(goal.most)}`}${met ? '' : ': MISSED'}`,
        ],
  );
  const table = [['Work', 'Emberfield', 'Beside', 'Ratio', 'Goal'], ...rows].map((row) =>
    row.slice(0, withGoals ? 5 : 4),
  );
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  return table
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

export function formatMachine(machine) {
  const facts = Object.entries(machine).filter(([, value]) => value !== undefined);
  return `Figures are medians, and ± is half the interquartile range.\n\n${facts.map(([name, value]) => `- ${name}: ${value}`).join('\n')}`;
}

/** All rows with their goals, what each peer does differently, and what is known of each miss. */
export function formatResults({ machine, results }) {
  const notes = PEERS.filter((peer) => results.some((result) => peerOf(result) === peer)).map(({ note }) => note);
  const misses = MISSES.filter(([ids]) => results.some(({ id, met }) => met === false && ids.test(id)));
  return [
    formatTable(results, { withGoals: true }),
    formatMachine(machine),
    ...notes,
    ...misses.map(([, why]) => `Missed: ${why}`),
  ].join('\n\n');
}
