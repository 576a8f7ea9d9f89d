// Puts a full run's table and chart into the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { peerOf, PEERS } from './peers/notes.js';
import { figure, formatMachine, formatTable } from './report.js';

const PAGE = 'docs/performance.md';
const CHARTED = ['Phaser Arcade', 'Rapier', 'C', 'PixiJS', 'bitECS'];
const [WIDTH, ROW, LEFT, BAR] = [880, 44, 330, 380];

/** The manual has the rows that help someone to choose or to tune, by their work and what that stands beside. */
const SHOWN = [
  /^`crowd` 10+,000(, two threads)? \| (Phaser|Rapier|C)/,
  /^`sprites` [\d,]+, WebGL2, main thread|^`sprites` 100,000, WebGL2, whole frame/,
  /^(20,000 circles of mixed size in a heap|200 pyramids of 55 boxes) \| Box2D/,
  /^`(siege|battle|city)`, [\d,]+ ticks.* \| C/,
  /^`churn` 100,000 \| bitECS|^`nearest(Each)?` 10,000 a side, at a front, reach 400|^`route` on 16room/,
  /^(`diffuse`|Life as a rule|Sand on|2,000 walkers)/,
  /^(`crowd` 1,000,000|`million`|`currents`.*), two threads/,
  /^`(battle|city)`, 99th|^`crowd` 100,000, (mean tick with timing|order `spawn`)|^`crowd` 1,000,000, memory/,
  /^`battle` for two|^Joining `battle`, received/,
  /^A checkpoint with|^`for \(const dot|^Routes on 16room_000, the mean|^20,000 travellers on rooms, 200/,
];
const isShown = ({ work, label = '' }) => SHOWN.some((row) => row.test(`${work} | ${label}`));

/** Rows with no peer go into the first of these whose pattern fits their work. */
const OWN_SECTIONS = [
  {
    name: 'Grids',
    fits: /^grids-/,
    note: 'The plain loops are in `tests/bench/peers/plain-cells.js`, and run on one thread. A time of cells is one tick with no snapshot, and one among trees is a mean.',
  },
  { name: 'Threads', fits: /two threads/, note: 'The same scene on two threads and on one.' },
  {
    name: 'Slow ticks',
    fits: /percentile tick/,
    note: 'The slowest ticks beside the usual one.',
  },
  {
    name: 'History',
    fits: /history/,
    note: 'What it costs that the editor can rewind.',
  },
  { name: 'Rooms', fits: /^room-/, note: 'Playing online, on a simulated network.' },
  { name: 'Scale', fits: /^/, note: 'What some choices cost, and how large a crowd may grow.' },
];
const ownSectionOf = (result) =>
  !peerOf(result) &&
  OWN_SECTIONS.find(({ fits }) => fits.test(/^(room|grids)-/.test(result.id) ? result.id : result.work));

/** A pair of bars for each row that has a peer. Each pair has its own scale. */
function chartOf(results) {
  const rows = results.filter(({ label, skipped }) => CHARTED.includes(label) && !skipped);
  const groups = rows.map(({ work, label, ours, theirs, unit }, index) => {
    const bar = (name, { median }, y, fill) => {
      const width = Math.max(1, (BAR * median) / Math.max(ours.median, theirs.median));
      return `<rect x="${LEFT}" y="${y}" width="${width.toFixed(1)}" height="14" rx="2" fill="${fill}"/><text x="${(LEFT + width + 8).toFixed(1)}" y="${y + 11}">${name} ${figure(median)} ${unit}</text>`;
    };
    const y = 52 + index * ROW;
    return `<text x="${LEFT - 12}" y="${y + 19}" text-anchor="end">${work.replaceAll('`', '')}</text>${bar('Emberfield', ours, y, '#ffa63d')}${bar(label, theirs, y + 16, '#6b7385')}`;
  });
  const height = 56 + rows.length * ROW;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, sans-serif" font-size="12" fill="#e3e5ea">
<rect width="${WIDTH}" height="${height}" rx="8" fill="#14161b"/>
<text x="20" y="30" font-size="14">Median time of a tick or a frame. Shorter is better; each pair has its own scale. Drawing is in software.</text>
${groups.join('\n')}
</svg>
`;
}

/** A section for each peer, which begins with what that does differently. Goals are for the benchmark's own output. */
function sectionsOf({ machine, results }) {
  const sectionOf = (name, note, belongs) =>
    results.some(belongs) ? [`### ${name}`, note, formatTable(results.filter(belongs), { withGoals: false })] : [];
  return [
    formatMachine(machine),
    ...PEERS.flatMap((peer) => sectionOf(`Beside ${peer.name}`, peer.note, (result) => peerOf(result) === peer)),
    ...OWN_SECTIONS.flatMap((own) => sectionOf(own.name, own.note, (result) => ownSectionOf(result) === own)),
  ].join('\n\n');
}

export function writeDocs({ machine, results }) {
  const report = { machine, results: results.filter(isShown) };
  writeFileSync('docs/images/benchmark.svg', chartOf(report.results));
  const page = readFileSync(PAGE, 'utf8');
  writeFileSync(
    PAGE,
    page.replace(/(?<=<!-- results -->\n)[^]*(?=<!-- end of results -->)/, () => `\n${sectionsOf(report)}\n\n`),
  );
}
