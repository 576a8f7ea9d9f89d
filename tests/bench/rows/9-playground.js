import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { preview } from 'vite';

const queryOf = (lab) => `paused&seed=1&threads=1&backend=webgl2${lab.tiny ? '&set=birds=200' : ''}`;

async function openFlock(lab) {
  const page = await lab.open(`?playground=flock&${queryOf(lab)}`);
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await frame.waitForFunction(() => window.emberfield);
  await page.waitForFunction(() =>
    performance.getEntriesByType('resource').some(({ name }) => name.includes('type-help')),
  );
  return { page, frame };
}

/** The milliseconds for each tick of a step, in which nothing is drawn. */
const tickIn = (frame, ticks) => () =>
  frame.evaluate(async (ticks) => {
    const began = performance.now();
    await emberfield.port.run.call('step', ticks);
    return (performance.now() - began) / ticks;
  }, ticks);

export default [
  {
    id: 'playground-tick',
    async measure(lab) {
      execFileSync(process.execPath, [resolve('engine/cli/emberfield.js'), 'build', 'flock'], { cwd: lab.scratch });
      const site = await preview({
        root: lab.scratch,
        configFile: false,
        logLevel: 'error',
        preview: { host: '127.0.0.1', port: 0 },
      });
      try {
        const [{ frame }, built] = [await openFlock(lab), await lab.open('')];
        await built.goto(`${site.resolvedUrls.local[0]}?${queryOf(lab)}`);
        await built.waitForFunction(() => window.emberfield);
        const [ours, theirs] = await lab.interleave(10, ...[frame, built].map((side) => tickIn(side, lab.times(20))));
        assert.equal(...(await Promise.all([frame, built].map((side) => side.evaluate(() => emberfield.hash())))));
        return { work: 'A tick of `flock` in the playground', ours, label: 'built', theirs, goal: { most: 1.1 } };
      } finally {
        await site.close();
      }
    },
  },
  {
    id: 'playground-edit',
    async measure(lab) {
      const { page, frame } = await openFlock(lab);
      await frame.evaluate(() => emberfield.resume());
      await page.getByRole('textbox', { name: 'Code' }).click();
      await page.keyboard.press('Control+End');
      for (const key of ['ArrowUp', 'ArrowUp', 'End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
      let marks = 0;
      const [ours] = await lab.interleave(10, async () => {
        await page.keyboard.insertText('!');
        const began = performance.now();
        await frame.waitForFunction(
          (end) => document.querySelector('.ef-text').textContent.endsWith(end),
          '!'.repeat(++marks),
        );
        return performance.now() - began;
      });
      return {
        work: 'From a keystroke in the playground to the changed `flock`, with 250 ms of waiting for more keys',
        ours,
        goal: { most: 1000 },
      };
    },
  },
];
