// Long runs that no test can afford. `npm run soak -- browser` runs one part. It exits with 1 if anything grew or differed.
import { formatTable } from '../../lib/engine/cli/table.js';

const PARTS = ['games', 'rooms', 'browser', 'firefox', 'webkit', 'reading'];
const wanted = process.argv.slice(2);
if (wanted.some((part) => !PARTS.includes(part))) throw new Error(`The parts are ${PARTS.join(', ')}.`);

for (const part of wanted.length > 0 ? wanted : PARTS) {
  const rows = [];
  for await (const { holds, ...row } of (await import(`./${part}.js`)).default()) {
    console.error(`${part}: ${Object.values(row)[0]}`);
    rows.push({ ...row, '': holds ? 'ok' : 'FAILED' });
    if (!holds) process.exitCode = 1;
  }
  if (rows.length > 0)
    console.log(`${formatTable([Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))])}\n`);
}
