import { readFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const COLUMNS = ['x', 'y', 'previousX', 'previousY', 'vx', 'vy', 'size', 'slot'];
const [LOCAL, POOL, MAP, BOXES, DATA] = [64, 1024, 1152, 1216, 2048];

/** The kernel of ./axis-walls.ts, with a copy of a game's map, in which all that is solid is a whole cell. */
export async function axisWalls(game, kind) {
  const source = readFileSync(new URL('axis-walls.ts', import.meta.url), 'utf8');
  const decorated = source.replace(/(@inline|@unmanaged)\s*\*\//g, (comment, decorator) => `${comment} ${decorator}`);
  const { binary, error, stderr } = await asc.compileString(decorated, {
    optimizeLevel: 3,
    runtime: 'stub',
    noAssert: true,
    enable: ['simd'],
    use: ['abort='],
  });
  if (error) throw new Error(String(stderr));
  const { memory, stopAtWalls } = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports;

  const pool = game.pool({ name: kind });
  const { columns, rows, cellWidth, cellHeight, solids } = game.context.world.tiles;
  const step = Math.ceil(pool.count / 16) * 64 + 64;
  const cells = DATA + step * COLUMNS.length;
  memory.grow(Math.ceil((cells + columns * rows) / 65_536) + 1);
  const [words, floats] = [Uint32Array, Float32Array].map((Values) => new Values(memory.buffer));
  new Uint8Array(memory.buffer, cells).set(solids.closed);
  words.set(
    COLUMNS.map((_, index) => DATA + step * index),
    POOL / 4,
  );
  floats.set(pool.kind.body.shape === 'box' ? [0, 0.5, 0.5] : [0.5, 0, 0], POOL / 4 + COLUMNS.length);
  words.set([cells, BOXES, columns, rows], MAP / 4);
  floats.set([cellWidth, cellHeight], MAP / 4 + 4);
  floats.set([0, 0, 1, 1], BOXES / 4 + 4);
  const own = Object.fromEntries(
    COLUMNS.map((name, index) => [name, (name === 'slot' ? words : floats).subarray((DATA + step * index) / 4)]),
  );
  return {
    columns: own,
    /** Takes the bodies as they are in the game. */
    copy: () =>
      COLUMNS.forEach((name) =>
        own[name].set((pool.storage.columns[name] ?? pool.storage.slot).subarray(0, pool.count)),
      ),
    stop: () => stopAtWalls(0, pool.count, LOCAL, POOL, MAP),
  };
}
