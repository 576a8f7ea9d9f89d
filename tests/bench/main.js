// `npm run bench`: Emberfield and its peers on the same work, in one run. docs/performance.md describes the method.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { writeDocs } from './docs.js';
import { openLab } from './lab.js';
import { formatResults, summarize } from './report.js';
import { StolenTimeError } from './stolen-time.js';

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    json: { type: 'boolean' },
    tiny: { type: 'boolean' },
    gpu: { type: 'boolean' },
    docs: { type: 'boolean' },
    built: { type: 'string' },
  },
});

const files = readdirSync(new URL('rows', import.meta.url)).sort();
const all = (await Promise.all(files.map((file) => import(`./rows/${file}`)))).flatMap((module) => module.default);
const rows = all.filter(({ id }) => filters.length === 0 || filters.some((filter) => id.includes(filter)));
if (rows.length === 0) {
  console.error(`No row matches. The rows are:\n${all.map(({ id }) => `  ${id}`).join('\n')}`);
  process.exit(2);
}

if (flags.docs && (flags.tiny || flags.gpu || filters.length > 0)) {
  console.error('--docs needs a run of every row at its full size, with drawing in software.');
  process.exit(2);
}

const lab = await openLab(flags);
try {
  const results = [];
  let isWhole = true;
  for (const [index, { id, measure }] of rows.entries()) {
    console.error(`[${index + 1}/${rows.length}] ${id}`);
    try {
      results.push(...[await measure(lab)].flat().map((result) => summarize({ id, ...result })));
    } catch (error) {
      if (!(error instanceof StolenTimeError)) throw error;
      isWhole = false;
      results.push({ id, work: id, label: 'thrown away', skipped: 'the host took time from this machine' });
    }
    await lab.tidy();
  }
  const report = { machine: await lab.describe(), results };
  console.log(flags.json ? JSON.stringify(report, null, 2) : formatResults(report));
  if (flags.tiny) console.error('With --tiny the counts are a 500th of those named, so the figures mean nothing.');
  if (!isWhole) console.error('Some rows were thrown away, so nothing is written. Run them again.');
  else if (flags.docs) writeDocs(report);
  process.exitCode = Number(!isWhole);
} finally {
  await lab.close();
}
