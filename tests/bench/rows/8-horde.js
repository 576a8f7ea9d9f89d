import assert from 'node:assert/strict';
import { besideC } from '../beside-c.js';
import { frameSampler, openGame, waitForFrames } from '../frames.js';
import { slowTicks } from '../report.js';
import { ticksOf } from '../ticks.js';

const siege = {
  id: 'siege',
  async measure(lab) {
    const count = lab.size(100_000);
    const game = await lab.start('horde', { scene: 'siege', set: { 'spawn.keep': count } });
    const check = () =>
      assert.ok(game.state === 'play' && game.pool({ name: 'enemy' }).count === count, 'the siege did not hold');
    const side = ticksOf(game, lab.times(300), check);
    const result = await besideC(lab, { work: '`siege`, 3,600 ticks', rounds: 11, most: 4 }, side);
    if (result.skipped) return result;
    assert.ok(lab.tiny || game.context.variables.kills > 10_000, 'the weapons did not fire');
    return [result, slowTicks('`siege`, 99th percentile tick', result.ours, 2)];
  },
};

const drawCalls = {
  id: 'siege-draw-calls',
  async measure(lab) {
    const most = [];
    for (const count of [100_000, 10_000]) {
      const page = await openGame(lab, `game=horde&scene=siege&backend=webgl2&set=spawn.keep=${lab.size(count)}`);
      const calls = [];
      for (let look = 0; look < lab.times(12); look++) {
        await page.evaluate(() => emberfield.step(17));
        await waitForFrames(page, 0);
        calls.push(await page.evaluate(() => window.drawCalls));
      }
      most.push([Math.max(...calls)]);
      await page.close();
    }
    return {
      work: '`siege` 100,000, most draw calls',
      unit: 'calls',
      ours: most[0],
      label: 'at 10,000',
      theirs: most[1],
      goal: { most: 1 },
    };
  },
};

/** Horde's siege with no enemies, on a map of its own tiles with this side. */
function mapScene(side) {
  const rows = (run) => Array.from({ length: side }, (_, row) => `${row % 2 ? '1 2' : '2 1'} ${run}*${side - 2}`);
  const tiles = {
    size: 64,
    columns: side,
    rows: side,
    palette: ['slabs', 'flags', 'well'],
    layers: { ground: rows(1), walls: rows('.').map((row) => row.replace('1', '3')) },
  };
  const entities = [{ id: 'hero', kind: 'hero', x: 400, y: 400 }];
  const config = { 'spawn.rate': 0, 'look.bloom': 0 };
  return JSON.stringify({
    format: 'emberfield-scene',
    version: 1,
    state: 'play',
    world: { width: side * 64, height: side * 64 },
    config,
    entities,
    tiles,
  });
}

/** Serves what the build has read of Horde, with another text for its siege. */
async function withSiege(route, text) {
  const built = (await (await route.fetch()).text()).replace('export default', 'const read =');
  const body = `${built} read.files.scenes.get('siege').text = ${JSON.stringify(text)}; export default read;`;
  await route.fulfill({ body, contentType: 'text/javascript' });
}

const tiles = (backend, name) => ({
  id: `tiles-${backend}`,
  async measure(lab) {
    const samplers = [];
    for (const side of [lab.tiny ? 128 : 2048, 64]) {
      const serve = (page) => page.route('**/game-data-*.js', (route) => withSiege(route, mapScene(side)));
      const page = await openGame(lab, `game=horde&scene=siege&backend=${backend}`, serve);
      assert.equal(await page.evaluate(() => emberfield.port.run.snapshot.world.width), side * 64);
      samplers.push(await frameSampler(page, lab.times(15)));
    }
    const [ours, theirs] = (await lab.interleave(6, ...samplers)).map((samples) => samples.map(({ script }) => script));
    return {
      work: `A tile map of 2,048 × 2,048, ${name}, main thread`,
      ours,
      label: '64 × 64',
      theirs,
      goal: { most: 1.2 },
    };
  },
});

export default [siege, drawCalls, tiles('webgl2', 'WebGL2'), tiles('webgpu', 'WebGPU')];
