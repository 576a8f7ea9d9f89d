// The story of docs/profiling.md, with the page's own code in a copy of the starter.
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

const versions = readFileSync('docs/profiling.md', 'utf8').match(/^export function twinkle[^]*?^}$/gm);

function copyWith(name, code) {
  const folder = `games/starter/${name}`;
  for (const file of readdirSync('games/starter').filter((file) => !/slow|mended/.test(file)))
    cpSync(`games/starter/${file}`, `${folder}/${file}`, { recursive: true });
  cpSync('tests/fixtures/own-page', folder, { recursive: true });
  process.on('exit', () => rmSync(folder, { recursive: true }));
  appendFileSync(`${folder}/systems.ts`, code);
  writeFileSync(
    `${folder}/game.ts`,
    readFileSync(`${folder}/game.ts`, 'utf8').replace('wake }', 'wake, twinkle }').replace('judge]', 'twinkle, judge]'),
  );
  return `${folder}/`;
}

export default ['slow', 'mended'].map((name, index) => ({
  site: copyWith(name, versions[index]),
  scene: 'classic',
  query: 'editor',
  path: `docs/images/${name}.jpg`,
  viewport: { width: 1360, height: 640 },
  async pose(page, step) {
    await step(600);
    if (name === 'mended') return;
    const { x, y, width } = await page.getByRole('img', { name: 'Tick chart' }).boundingBox();
    await page.waitForTimeout(600);
    await page.mouse.click(x + (width * 419.5) / 600, y + 60);
    await page.getByRole('button', { name: 'Measure again' }).click();
    await page.getByText('The cost is real').waitFor();
    await page.mouse.move(0, 0);
  },
}));
