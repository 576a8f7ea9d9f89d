// Puts a full run's table and chart into the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { peerOf, PEERS } from './peers/notes.js';
import { figure, formatMachine, formatTable } from './report.js';

const PAGE = 'docs/performance.md';
const CHARTED = ['Phaser Arcade', 'Rapier', 'C', 'PixiJS', 'bitECS'];
const [WIDTH, ROW, LEFT, BAR] = [880, 44, 330, 380];

/** Rows with no peer go into the first of these whose pattern fits their work. */
const OWN_SECTIONS = [
  {
    name: 'Grids',
    fits: /^grids-/,
    note: 'The plain loops are in `tests/bench/peers/plain-cells.js`, and run on one thread. A time of cells is one tick with no snapshot, and one among trees is a mean.',
  },
  { name: 'Threads', fits: /two threads|one thread alone/, note: 'The same scene on two threads and on one.' },
  {
    name: 'Slow ticks',
    fits: /percentile tick|worst of|after 100,000/,
    note: 'The slowest ticks beside the usual one.',
  },
  {
    name: 'The editor and history',
    fits: /^Editing|history|seeks|plots|who changed/,
    note: 'What a large scene costs to edit, to record and to rewind.',
  },
  { name: 'Rooms', fits: /^room-/, note: 'Playing online, on a simulated network and through a relay under load.' },
  { name: 'Drawing', fits: /main thread|draw calls|minimap/, note: "The page's own work as the scene grows." },
  { name: 'Scale', fits: /^/, note: 'Emberfield beside itself, with more entities or in a harder layout.' },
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
  const tableOf = (belongs) => formatTable(results.filter(belongs), { withGoals: false });
  return [
    formatMachine(machine),
    ...PEERS.flatMap((peer) => [`### Beside ${peer.name}`, peer.note, tableOf((result) => peerOf(result) === peer)]),
    ...OWN_SECTIONS.flatMap((section) => [
      `### ${section.name}`,
      section.note,
      tableOf((result) => ownSectionOf(result) === section),
    ]),
  ].join('\n\n');
}

export function writeDocs(report) {
  writeFileSync('docs/images/benchmark.svg', chartOf(report.results));
  const page = readFileSync(PAGE, 'utf8');
  writeFileSync(
    PAGE,
    page.replace(/(?<=<!-- results -->\n)[^]*(?=<!-- end of results -->)/, () => `\n${sectionsOf(report)}\n\n`),
  );
}
