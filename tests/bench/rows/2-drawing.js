import assert from 'node:assert/strict';
import { checkPicture, frameSampler, openGame, shoot, waitForFrames, withFrameCounter } from '../frames.js';
import { figure, quantile } from '../report.js';
import { ticksOf } from '../ticks.js';

const NAMES = { webgl2: 'WebGL2', webgpu: 'WebGPU' };

/** Runs in the page. This side moves one step for each frame, as PixiJS does, however long a frame takes. */
function addSteppedSide() {
  let [isOn, loop] = [false];
  window.stepped = {
    resume() {
      isOn = true;
      loop = (async () => {
        while (isOn) await emberfield.step();
      })();
    },
    pause: () => ((isOn = false), loop),
  };
}

/** Which form of particle is quicker depends on how many there are, so both are tried. A tiny run takes one for each back end. */
async function quickestPixi(lab, scene, frames) {
  const tried = [];
  for (const isLean of lab.tiny ? [scene.backend === 'webgl2'] : [false, true]) {
    const page = await lab.open('tests/bench/pages/pixi.html', withFrameCounter);
    await page.evaluate((given) => window.prepare(given), { ...scene, isLean });
    if (lab.tiny) return page;
    const [samples] = await lab.interleave(2, await frameSampler(page, frames));
    const ms = quantile(
      samples.map(({ script }) => script),
      0.5,
    );
    console.error(`PixiJS with ${isLean ? 'lean objects' : 'its Particle'}: ${figure(ms)} ms`);
    tried.push({ page, ms });
  }
  const [quicker, slower] = tried.sort((a, b) => a.ms - b.ms);
  await slower.page.close();
  return quicker.page;
}

function sprites(fullCount, backend, most) {
  return {
    id: `sprites-${fullCount}-${backend}`,
    async measure(lab) {
      const set = { count: Math.min(lab.size(fullCount), fullCount), size: 2 };
      const own = await openGame(lab, `game=stress&scene=sprites&backend=${backend}&set=count=${set.count}&set=size=2`);
      const pool = (await lab.start('stress', { scene: 'sprites', set })).pool({ name: 'dot' });
      const columns = Object.fromEntries(
        ['x', 'y', 'vx', 'vy', 'spin', 'tint'].map((name) => [name, pool.columns[name].slice()]),
      );
      const frames = lab.times({ 100: 120, 100_000: 15, 1_000_000: 4 }[fullCount]);
      const pixi = await quickestPixi(lab, { backend, size: 2, columns }, frames);
      await own.evaluate(addSteppedSide);
      const pixiSampler = await frameSampler(pixi, frames);
      // A round of a million takes a quarter of a minute in software, so each figure has a run of its own.
      const besidePixi = async (side) =>
        lab.interleave(fullCount > 100_000 ? 1 : 5, await frameSampler(own, frames, side), pixiSampler);
      const before = [await shoot(own), await shoot(pixi)];
      const running = await besidePixi('side');
      const stepped = fullCount > 100 && (await besidePixi('stepped'));
      const light = [await checkPicture('Emberfield', own, before[0]), await checkPicture('PixiJS', pixi, before[1])];
      assert.ok(Math.abs(light[0] / light[1] - 1) < 0.25, `the two pictures differ in brightness: ${light}`);
      assert.equal(await own.evaluate(() => emberfield.stats().sprites), set.count);

      const result = (what, [ours, theirs], key, goal) => ({
        work: `\`sprites\` ${fullCount.toLocaleString('en-US')}, ${NAMES[backend]}, ${what}`,
        ours: ours.map((sample) => sample[key]),
        label: 'PixiJS',
        theirs: theirs.map((sample) => sample[key]),
        goal: { most: goal },
      });
      const main = result('main thread', running, 'script', most);
      return stepped ? [main, result('whole frame', stepped, 'frame', 1)] : main;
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
      ours: [Math.max(...results)],
      goal: { most: 16 },
    };
  },
};

function particles(backend) {
  return {
    id: `particles-${backend}`,
    async measure(lab) {
      const counts = [lab.size(1_000_000), lab.tiny ? 240 : 10_000];
      const pages = [];
      for (const count of counts) {
        pages.push(await openGame(lab, `game=stress&scene=particles&backend=${backend}&set=count=${count}`));
        await pages.at(-1).evaluate(() => emberfield.step(130));
      }
      const before = await Promise.all(pages.map(shoot));
      const samplers = await Promise.all(pages.map((page) => frameSampler(page, lab.times(4))));
      const [ours, theirs] = (await lab.interleave(1, ...samplers)).map((samples) =>
        samples.map(({ script }) => script),
      );
      for (const [index, page] of pages.entries()) {
        assert.ok((await checkPicture('Emberfield', page, before[index])) > 0, 'no particles are drawn');
        assert.ok(Math.abs((await page.evaluate(() => emberfield.stats().particles)) / counts[index] - 1) < 0.05);
      }
      return {
        work: `\`particles\` 1,000,000, ${NAMES[backend]}, main thread`,
        ours,
        label: 'at 10,000',
        theirs,
        goal: { most: 2 },
      };
    },
  };
}

const decals = {
  id: 'decals',
  async measure(lab) {
    const game = await lab.start('tests/fixtures/stains', { set: { first: lab.size(200_000), more: 50 } });
    const [ours] = await lab.interleave(5, ticksOf(game, lab.times(600)));
    const [{ first, end, words }] = game.step().snapshot()['features.decals'];
    assert.ok(
      end - first >= lab.size(200_000) && words.length === 50 * 8,
      'the decals are not kept, or are sent again',
    );
    return { work: 'A tick among 200,000 decals, with 50 new', ours, goal: { most: 0.1 } };
  },
};

export default [
  sprites(100, 'webgl2', 1),
  sprites(100_000, 'webgl2', 1 / 4),
  sprites(100_000, 'webgpu', 1 / 4),
  sprites(1_000_000, 'webgl2', 1 / 16),
  sprites(1_000_000, 'webgpu', 1 / 16),
  particles('webgl2'),
  particles('webgpu'),
  drawCalls,
  decals,
];
