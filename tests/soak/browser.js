// 100 restarts, and 50 mounts and disposals, of Horde on each back end. What the page holds must stay flat.
/* global gpuObjects, mountHorde, player -- in the page */
import { launchChromium } from '../chromium.js';
import { servePage } from './page.js';

/** In the page: counts the GPU's objects that were made and are neither freed nor collected. */
function countGpuObjects() {
  const made = new Set();
  const freed = new WeakSet();
  const wrap = ({ prototype }, name, note) => {
    const own = prototype[name];
    prototype[name] = function (...values) {
      const result = own.apply(this, values);
      note(result, values[0] ?? this);
      return result;
    };
  };
  const add = (object) => made.add(new WeakRef(object));
  for (const sort of ['Texture', 'Buffer', 'Program', 'Framebuffer']) {
    wrap(WebGL2RenderingContext, `create${sort}`, add);
    wrap(WebGL2RenderingContext, `delete${sort}`, (_, object) => freed.add(object));
  }
  for (const name of ['createTexture', 'createBuffer']) wrap(GPUDevice, name, add);
  for (const sort of [GPUTexture, GPUBuffer]) wrap(sort, 'destroy', (_, object) => freed.add(object));
  window.gpuObjects = () => {
    for (const ref of made) if (!ref.deref() || freed.has(ref.deref())) made.delete(ref);
    return made.size;
  };
}

const WORK = {
  restarts: [
    100,
    async (backend) => {
      window.player ??= await mountHorde(backend);
      await player.restart();
      await player.step(20);
    },
  ],
  mounts: [
    50,
    async (backend) => {
      const player = await mountHorde(backend);
      await player.step(20);
      player.dispose();
    },
  ],
};

export default async function* browser() {
  const [server, chromium] = [await servePage('tests/soak/mounts'), await launchChromium()];
  try {
    for (const backend of ['webgl2', 'webgpu'])
      for (const [name, [times, work]] of Object.entries(WORK)) {
        const page = await chromium.newPage({ viewport: { width: 320, height: 180 } });
        const errors = [];
        page.on('pageerror', (error) => errors.push(error));
        await page.addInitScript(countGpuObjects);
        await page.goto(server.resolvedUrls.local[0]);
        const session = await page.context().newCDPSession(page);
        async function after(count) {
          for (let time = 0; time < count; time++) await page.evaluate(work, backend);
          await page.waitForTimeout(3000); // a worker and a device end in their own time
          for (let time = 0; time < 3; time++) await session.send('HeapProfiler.collectGarbage');
          const { jsEventListeners: listeners, nodes } = await session.send('Memory.getDOMCounters');
          const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
          const MB = Number(((usedSize + backingStorageSize) / 1e6).toFixed(1));
          return {
            MB,
            workers: page.workers().length,
            listeners,
            nodes,
            'GPU objects': await page.evaluate(() => gpuObjects()),
          };
        }
        const [early, late] = [await after(10), await after(times)];
        await page.close();
        for (const error of errors) console.error(error);
        yield {
          work: `${times} ${name}, ${backend}`,
          ...Object.fromEntries(Object.keys(early).map((key) => [key, `${early[key]} → ${late[key]}`])),
          holds:
            errors.length === 0 && Object.keys(early).every((key) => late[key] <= early[key] + (key === 'MB' ? 3 : 0)),
        };
      }
  } finally {
    await Promise.all([chromium.close(), server.close()]);
  }
}
