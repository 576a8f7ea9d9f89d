import { readFile } from 'node:fs/promises';
import { defineGame } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { withChecks } from '../../../engine/checks/index.ts';
import { SpriteField } from '../../../engine/layouts/record-layout.ts';
import { Records } from '../../../engine/layouts/records.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import { TestGame } from '../../../engine/testing/test-game.ts';
import { png } from '../../fixtures/art.js';
import { readArt } from '../assets/read-art.js';

const gameOf = ({ systems = [], ...parts }) =>
  defineGame({
    name: 'sandbox',
    view: { width: 800, height: 600 },
    kinds: [],
    states: { play: { systems } },
    ...parts,
  });

/** Starts a game of these parts, with one state and an empty scene unless told otherwise. */
export async function sandbox(parts, options) {
  return (await loadGame(gameOf(parts)))(options);
}

export const sceneFile = (scene) => ({ format: 'emberfield-scene', version: 1, ...scene });

/** The same in a folder that has `a.png`, the scene `classic`, and any more `files`. */
export async function sandboxWithArt(parts, { scene, files, seed = 1 } = {}) {
  const game = withChecks(gameOf(parts));
  await game.load(readFile);
  const folder = { 'a.png': png(32, 8), 'scenes/classic.scene.json': sceneFile(scene), ...files };
  return new TestGame(Runner.start(game, await readArt(game.assets, folder), { seed }));
}

/** The sprite records of a snapshot, bottom first, with their positions in the world. */
export function spritesOf({ buffer, layers }) {
  const records = new Records(buffer);
  return layers.flatMap(({ first, count, originX, originY }) =>
    Array.from({ length: count }, (_, index) => {
      const float = (name) => records.float(first + index, SpriteField[name]);
      const bits = (name) => records.bits(first + index, SpriteField[name]);
      const halves = (name) => [bits(name) & 0xffff, bits(name) >>> 16].map(fromHalf);
      const place = { x: float('x') + originX, y: float('y') + originY, size: float('width') };
      const look = { tint: bits('tint'), alpha: bits('alpha'), frame: bits('frame'), flash: bits('flash') };
      return { ...place, ...look, movement: halves('movement'), trail: halves('trailOrValue') };
    }),
  );
}

function fromHalf(bits) {
  const exponent = (bits >> 10) & 31;
  return exponent === 0 ? 0 : (bits >> 15 ? -1 : 1) * (1 + (bits & 1023) / 1024) * 2 ** (exponent - 15);
}
