import { defineGame } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';

/** Starts a game of these parts, with one state and an empty scene unless told otherwise. */
export async function sandbox({ systems = [], ...parts }, options) {
  const game = defineGame({
    name: 'sandbox',
    view: { width: 800, height: 600 },
    kinds: [],
    states: { play: { systems } },
    ...parts,
  });
  return (await loadGame(game))(options);
}

/** The sprite records of a snapshot, bottom first, with their positions in the world. */
export function spritesOf({ buffer, layers }) {
  const [floats, words] = [new Float32Array(buffer), new Uint32Array(buffer)];
  return layers.flatMap(({ first, count, originX, originY }) =>
    Array.from({ length: count }, (_, index) => {
      const at = (first + index) * 8;
      const movement = [words[at + 2] & 0xffff, words[at + 2] >>> 16].map(fromHalf);
      const place = { x: floats[at] + originX, y: floats[at + 1] + originY, size: floats[at + 3], movement };
      const look = {
        tint: words[at + 5] & 0xffffff,
        alpha: words[at + 5] >>> 24,
        frame: words[at + 6] & 0x3fff,
        flash: (words[at + 6] >>> 16) & 0xff,
      };
      return { ...place, ...look, trail: [words[at + 7] & 0xffff, words[at + 7] >>> 16].map(fromHalf) };
    }),
  );
}

function fromHalf(bits) {
  const exponent = (bits >> 10) & 31;
  return exponent === 0 ? 0 : (bits >> 15 ? -1 : 1) * (1 + (bits & 1023) / 1024) * 2 ** (exponent - 15);
}
