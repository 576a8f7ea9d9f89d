// A library with state of its own, brought in as a feature.
import rapier from '@dimforge/rapier2d-deterministic-compat';
import olderRapier from '@dimforge/rapier2d-simd-compat';
import { loadBundledGame, loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { pileOn } from '../../fixtures/rapier/pile.ts';

await Promise.all([rapier.init(), olderRapier.init()]);

test('a bundled game on Rapier piles its fruit up, and rewinds, saves, loads and replays exactly', async () => {
  const start = await loadBundledGame('tests/fixtures/rapier');
  const game = start();
  game.runner.checkpoints.budget = 64e6;
  const [hash, saved] = [game.step(250).hash(), game.save()];
  game.checkRestore(150);
  const end = game.hash();
  const landed = game.entities('fruit').filter(({ y }) => y > 450);
  expect([landed.length > 50, landed.every(({ y }) => y < 580)]).toEqual([true, true]);
  expect([game.seek(250).hash(), game.seek(400).hash(), start().load(saved).step(150).hash()]).toEqual([
    hash,
    end,
    end,
  ]);
  expect(start().openReplay(game.replay()).step(400).hash()).toBe(end);
});

test("Rapier's world is copied only for checkpoints", async () => {
  let snapshots = 0;
  const game = (await loadGame(pileOn(rapier, () => snapshots++)))();
  game.step(130).snapshot();
  expect(snapshots).toBe(0);
  game.runner.checkpoints.budget = 64e6;
  game.step(90);
  expect(snapshots).toBe(3);
});

test('checkRestore catches Rapier 0.19, whose restored world parts from the live one', async () => {
  const game = (await loadGame(pileOn(olderRapier)))().step(250);
  expect(() => game.checkRestore(150)).toThrow(/After a restore at tick 250, the run differs in tick \d+: fruit\./);
});
