import { dirname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** Between them they have ways, grids, physics, fog, still kinds, facing and ranges. */
const GAMES = [
  'homestead/game.ts',
  'landslide/game.ts',
  'legions/game.ts',
  'examples/brawler.ts',
  'examples/galaxy.ts',
];

test.each(GAMES)('nothing keeps a world of %s alive once a restart or a load has ended it', async (file) => {
  const { default: rules } = await import(/* @vite-ignore */ `../../../games/${file}`);
  const game = (await loadGame(rules, file.endsWith('/game.ts') ? `games/${dirname(file)}` : undefined))();
  const ended = [];
  for (const end of [() => game.context.states.restart(), () => game.load(game.save())]) {
    game.step(2).snapshot();
    ended.push(new WeakRef(game.context.world));
    end();
  }
  game.step(2).snapshot();
  const areGone = () => (collectGarbage(), ended.map((world) => world.deref() === undefined));
  await expect.poll(areGone, { timeout: 10_000 }).toEqual([true, true]);
});
