// Measures a page's frames from outside: script time by the browser's own clock, frames by the calls that reach the GPU.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';

/** Runs in the page before its scripts. A frame counts only if it drew. */
function countDrawnFrames() {
  let drew = false;
  window.drawnFrames = window.drawCalls = 0;
  const kinds = [
    [WebGL2RenderingContext, ['drawElements', 'drawElementsInstanced', 'drawArrays', 'drawArraysInstanced']],
    [GPURenderPassEncoder, ['draw', 'drawIndexed']],
  ];
  for (const [{ prototype }, methods] of kinds) {
    for (const method of methods) {
      const original = prototype[method];
      prototype[method] = function (...values) {
        if (!drew) queueMicrotask(() => (drew = false));
        if (!drew) window.drawCalls = 0;
        if (!drew) window.drawnFrames++;
        window.drawCalls++;
        drew = true;
        return original.apply(this, values);
      };
    }
  }
}

export const withFrameCounter = (page) => page.addInitScript(countDrawnFrames);

/** Opens a game of the gallery, paused, as a side whose frames can be measured. */
export async function openGame(lab, query, before) {
  const page = await lab.open(`?${query}&seed=1&paused`, (page) =>
    Promise.all([withFrameCounter(page), before?.(page)]),
  );
  await page.waitForFunction(() => (window.side = window.emberfield));
  return page;
}

export function waitForFrames(page, frames) {
  return page.evaluate(
    (frames) =>
      new Promise((resolve) => {
        const goal = window.drawnFrames + frames;
        const check = () =>
          window.drawnFrames >= goal ? resolve([window.drawnFrames, performance.now()]) : requestAnimationFrame(check);
        check();
      }),
    frames,
  );
}

/** Returns the function that gives the milliseconds of script that a page's main thread has run. */
export async function scriptClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value * 1000;
}

/** Returns the function that runs a page's `side` for some frames, and gives their script time and whole time. */
export async function frameSampler(page, frames, side = 'side') {
  const script = await scriptClock(page);
  const drawn = () => page.evaluate(() => window.drawnFrames);
  return async () => {
    const before = [await script(), await drawn()];
    await page.evaluate((side) => window[side].resume(), side);
    const first = await waitForFrames(page, 3); // until the GPU's queue is full, frames only seem fast
    const last = await waitForFrames(page, frames);
    await page.evaluate((side) => window[side].pause(), side);
    await page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } }); // waits until the queue is empty
    return {
      script: ((await script()) - before[0]) / ((await drawn()) - before[1]),
      frame: (last[1] - first[1]) / (last[0] - first[0]),
    };
  };
}

export const shoot = async (page) => PNG.sync.read(await page.locator('canvas').screenshot()).data;

/** Throws unless a page's picture differs from an earlier one. Returns its mean brightness above the background. */
export async function checkPicture(label, page, before) {
  const after = await shoot(page);
  assert.ok(!before.equals(after), `${label}'s picture stands still`);
  return after.reduce((sum, level, index) => (index % 4 === 0 ? sum + level - 0x0b : sum), 0) / (after.length / 4);
}
