import assert from 'node:assert/strict';
import { checkPicture, frameSampler, openGame, waitForFrames, withFrameCounter } from '../frames.js';

const NAMES = { webgl2: 'WebGL2', webgpu: 'WebGPU' };

function sprites(fullCount, backend, most) {
  return {
    id: `sprites-${fullCount}-${backend}`,
    async measure(lab) {
      const set = { count: lab.size(fullCount), size: 2 };
      const own = await openGame(lab, `game=stress&scene=sprites&backend=${backend}&set=count=${set.count}&set=size=2`);
      const pixi = await lab.open('tests/bench/pages/pixi.html', withFrameCounter);
      const pool = (await lab.start('stress', { scene: 'sprites', set })).pool({ name: 'dot' });
      const columns = Object.fromEntries(
        ['x', 'y', 'vx', 'vy', 'spin', 'tint'].map((name) => [name, pool.columns[name].slice()]),
      );
      await pixi.evaluate((scene) => window.prepare(scene), { backend, size: 2, columns });

      const frames = lab.times(fullCount > 100_000 ? 6 : 20);
      const samplers = [await frameSampler(own, frames), await frameSampler(pixi, frames)];
      const [ours, theirs] = await lab.interleave(fullCount > 100_000 ? 3 : 5, ...samplers);
      const light = [
        await checkPicture('Emberfield', own, samplers[0]),
        await checkPicture('PixiJS', pixi, samplers[1]),
      ];
      assert.ok(Math.abs(light[0] / light[1] - 1) < 0.25, `the two pictures differ in brightness: ${light}`);
      assert.equal(await own.evaluate(() => emberfield.stats().sprites), set.count);

      const result = (what, key, goal) => ({
        work: `\`sprites\` ${fullCount.toLocaleString('en-US')}, ${NAMES[backend]}, ${what}`,
        ours: { samples: ours.map((sample) => sample[key]) },
        peer: { label: 'PixiJS', samples: theirs.map((sample) => sample[key]) },
        goal: { most: goal },
      });
      return [result('main thread', 'script', most), result('whole frame', 'frame', 1.25)];
    },
  };
}

const drawCalls = {
  id: 'brawl-draw-calls',
  async measure(lab) {
    const results = [];
    for (const count of [2000, 20_000, 200_000]) {
      const page = await openGame(
        lab,
        `game=arena&scene=brawl&set=calmTime=0&set=bots.castRate=1&set=bots.count=${lab.size(count)}`,
      );
      await page.mouse.move(400, 300);
      await page.mouse.wheel(0, 600);
      await page.evaluate(() => emberfield.step(90).then(() => emberfield.resume()));
      await waitForFrames(page, 5);
      results.push(await page.evaluate(() => window.drawCalls));
      await page.close();
    }
    return {
      work: '`brawl` of 2,000 to 200,000, most draw calls',
      unit: 'calls',
      ours: { samples: [Math.max(...results)] },
      goal: { most: 16 },
    };
  },
};

export default [sprites(100_000, 'webgl2', 0.5), drawCalls];
