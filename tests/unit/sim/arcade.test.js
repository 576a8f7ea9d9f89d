import { arcadeActions, arcadeStates } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { sandbox } from './sandbox.js';

async function ended() {
  const play = { systems: [({ states, tick }) => tick === 100 && states.push('over')] };
  const game = await sandbox(
    { actions: { ...arcadeActions, fire: ['Space'] }, states: arcadeStates({ play }) },
    { state: 'play' },
  );
  return game.step(101);
}

test('a key that also fires does not skip the end screen, and starts again once it was left for 0.75 s, also through a save', async () => {
  const game = await ended();
  game.load(game.save());
  for (let tap = 0; tap < 5; tap++) expect(game.press('Space').step(45).state).toBe('over');
  expect(game.step().press('Space').step().state).toBe('play');
});

test('a control that only starts does so at once', async () => {
  expect((await ended()).press('PadA').step().state).toBe('play');
});
