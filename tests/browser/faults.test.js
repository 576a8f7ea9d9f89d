/* global hud -- in the page */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { named } from './editing.js';
import { BACKENDS, call, open, picture } from './page.js';

const alertOf = (page) => page.getByRole('alert').textContent();

async function easel(query = 'backend=webgl2', options = {}) {
  const page = await open(`game=easel&paused&${query}`, { viewport: { width: 800, height: 640 }, ...options });
  await call(page, 'send', 'put', [{ sprite: 'quarters', x: 400, y: 300, vx: 6 }]);
  await page.keyboard.press('KeyG');
  await call(page, 'set', 'gain', 0.5);
  await call(page, 'step', 10);
  return page;
}

test('when the GPU crashes, both back ends draw again by themselves, from the same state', async () => {
  const pages = await Promise.all(
    BACKENDS.map((backend) => easel(`scene=mapped&backend=${backend}`, { hasWebgpu: true })),
  );
  const look = async (page) => {
    const at = await picture(page);
    return [await call(page, 'hash'), (await call(page, 'stats')).backend, at(370, 290), at(20, 20), at(120, 60)];
  };
  const before = await Promise.all(pages.map(look));
  for (const page of pages) await page.$eval('canvas', (canvas) => (canvas.id = 'lost'));
  await (await pages[0].context().browser().newBrowserCDPSession()).send('Browser.crashGpuProcess');
  for (const page of pages) await page.locator('#lost').waitFor({ state: 'detached' });
  await expect.poll(() => Promise.all(pages.map(look))).toEqual(before);
  expect(before[0][2]).toEqual([255, 0, 0]);
});

test('if WebGPU has an adapter and fails to start, WebGL2 takes over', async () => {
  const before = (page) =>
    page.addInitScript(() => (GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error('no device'))));
  expect((await call(await open('game=easel&paused', { before, hasWebgpu: true }), 'stats')).backend).toBe('webgl2');
});

const SABOTAGE = {
  'a validation error': () => {
    const { createTexture } = GPUDevice.prototype;
    GPUDevice.prototype.createTexture = function (descriptor) {
      return createTexture.call(this, { ...descriptor, mipLevelCount: 99 });
    };
  },
  'a pipeline that fails': () => {
    for (const name of ['createRenderPipeline', 'createRenderPipelineAsync']) {
      const create = GPUDevice.prototype[name];
      GPUDevice.prototype[name] = function (descriptor) {
        return create.call(this, { ...descriptor, multisample: { count: 3 } });
      };
    }
  },
  'a shader that fails': () => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, `${source} nonsense`);
    };
  },
  'a texture that fails': () => {
    const { texStorage3D } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.texStorage3D = function (target, _levels, ...rest) {
      texStorage3D.call(this, target, 99, ...rest);
    };
  },
};
const sabotaged = (what) => ({ before: (page) => page.addInitScript(SABOTAGE[what]) });

test.each(['a validation error', 'a pipeline that fails'])(
  'after %s on WebGPU, WebGL2 draws the picture',
  async (what) => {
    const page = await easel('', sabotaged(what));
    await expect.poll(async () => (await picture(page))(370, 290)).toEqual([255, 0, 0]);
    expect([(await call(page, 'stats')).backend, await page.getByRole('alert').count()]).toEqual(['webgl2', 0]);
    page.errors.length = 0;
  },
);

test.each([
  ['a pipeline that fails', 'webgpu', /^WebGPU can't draw this game: .*count/],
  ['a shader that fails', 'webgl2', /^WebGL2 can't draw this game: .*nonsense/],
  ['a texture that fails', 'webgl2', /^WebGL2 can't draw this game: WebGL gave the error/],
])('%s on %s, with nothing to fall back on, is said once, and the game goes on', async (what, backend, message) => {
  const page = await open(`game=easel&paused&scene=mapped&backend=${backend}`, sabotaged(what));
  expect(await alertOf(page)).toMatch(message);
  await page.waitForFunction(() => window.emberfield);
  await named(page, 'Play on').click();
  await call(page, 'step', 3);
  expect(await page.getByRole('alert').count()).toBe(0);
  page.errors.length = 0;
});

test("the canvas keeps within the device's limit, and art that is past it is refused by name", async () => {
  const limited = (most) => (page) =>
    page.addInitScript((most) => {
      const { getParameter } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === this.MAX_TEXTURE_SIZE ? most : getParameter.call(this, name);
      };
    }, most);
  const page = await easel('backend=webgl2', { before: limited(1024), deviceScaleFactor: 2 });
  expect(await page.$eval('canvas', ({ width, height }) => [width, height])).toEqual([1024, 768]);
  expect((await picture(page))(370, 290)).toEqual([255, 0, 0]);
  const small = await open('game=easel&backend=webgl2', { before: limited(32) });
  expect(await alertOf(small)).toMatch(/art needs textures of \d+ px, and this device takes at most 32/);
  small.errors.length = 0;
});

test('when a worker dies silently, calls reject, and Restore comes back to the same tick and hash', async () => {
  const page = await easel();
  const hash = await call(page, 'hash');
  await page.workers()[0].evaluate(() => void setTimeout(close));
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(call(page, 'step')).rejects.toThrow('has not answered for 5 seconds');
  await named(page, 'Restore').click();
  expect([await call(page, 'hash'), await call(page, 'get', 'gain')]).toEqual([hash, 0.5]);
  await call(page, 'step');
  expect([(await call(page, 'stats')).tick, await page.getByRole('alert').count()]).toEqual([11, 0]);
});

test('a worker at a breakpoint can be waited for, and goes on', async () => {
  const page = await easel();
  const session = await page.context().newCDPSession(page);
  const { targetInfos } = await session.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ type }) => type === 'worker');
  const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false });
  const debug = (method) =>
    session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
  await debug('Debugger.enable');
  await debug('Debugger.pause');
  await named(page, 'Wait').click();
  await debug('Debugger.resume');
  await call(page, 'step');
  expect([(await call(page, 'stats')).tick, await page.getByRole('alert').count()]).toEqual([11, 0]);
});

test('a loop that never ends, and does so again after Restore, stops the game and offers its replay', async () => {
  const page = await easel();
  await call(page, 'send', 'hangAt', 12);
  await call(page, 'step');
  await call(page, 'resume').catch(() => {}); // the tick that would show it may be the one that hangs
  await named(page, 'Restore').click();
  await call(page, 'resume').catch(() => {});
  await page.getByText('This happened again').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), named(page, 'Save replay').click()]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).log).toContainEqual([10, 'command', 'hangAt', 12]);
  await expect(call(page, 'hash')).rejects.toThrow('the game has stopped');
  expect([await alertOf(page), ...page.errors.splice(0)]).toEqual(
    Array(2).fill(expect.stringContaining('not answered')),
  );
});

test('the dev server says once that spawns and events were lost, and a build says nothing', async () => {
  const flood = (page) => call(page, 'send', 'flood').then(() => call(page, 'step'));
  const [dev, built] = [await easel('backend=webgl2', { site: 'dev' }), await easel()];
  await Promise.all([flood(dev), flood(built)]);
  const notice = dev.locator('.ef-toast');
  expect(await notice.textContent()).toMatch(/^3 low spawns failed: its capacity is 50,000.\n6 events were dropped/);
  await notice.click();
  await flood(dev);
  expect([await notice.count(), await built.locator('.ef-toast').count()]).toEqual([0, 0]);
});

test('a step of over five seconds shows its progress, and is no silence', async () => {
  const page = await easel();
  await call(page, 'send', 'dawdleAlways');
  const step = call(page, 'step', 65);
  await page.getByText(/^Tick \d+ of 75/).waitFor();
  await step;
  expect([await page.getByRole('alert').count(), await page.getByText(/^Tick/).count()]).toEqual([0, 0]);
});

test('with every tick six times over budget, input and calls still get through', async () => {
  const page = await easel();
  await call(page, 'send', 'dawdleAlways');
  await call(page, 'resume');
  await page.waitForFunction(() => emberfield.stats().tick > 15);
  await page.keyboard.press('KeyG');
  await page.waitForFunction(() => hud.taps === 2);
  await call(page, 'pause');
  expect(await page.evaluate(() => emberfield.port.run.snapshot.pace)).toBeLessThan(0.9);
});
