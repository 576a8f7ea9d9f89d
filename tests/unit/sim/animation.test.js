import { defineGame, defineKind } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { spritesOf } from './sandbox.js';

const Lamp = defineKind('lamp', { sprite: 'glow' });
const images = { lights: { file: 'art/lights.png', columns: 3 } };

async function lamp(glow) {
  const assets = { images, animations: { glow, other: { frames: ['lights/2'] } } };
  const states = { play: {}, still: { freezesWorld: true } };
  const definition = defineGame({
    name: 'lamp',
    view: { width: 80, height: 60 },
    tickRate: 50,
    assets,
    kinds: [Lamp],
    states,
  });
  const game = (await loadGame(definition, 'tests/fixtures/easel'))({ scene: {} }).step(7);
  game.pool(Lamp).spawn(40, 30);
  /** The sheet's cell at each of the next ticks. */
  const watch = (ticks) =>
    Array.from({ length: ticks }, () => [spritesOf(game.snapshot())[0].frame - 1, game.step()][0]).join('');
  return { game, watch, entity: game.pool(Lamp).first() };
}

test.each([
  [{ ms: 40 }, '001122001122'],
  [{ ms: 40, mode: 'once' }, '001122222222'],
  [{ ms: 20, mode: 'ping-pong' }, '012101210121'],
  [{ ms: [20, 60, 40] }, '011122011122'],
  [{ ms: 40, from: 1, to: 2 }, '112211221122'],
  [{ seconds: 0.18 }, '000111222000'],
  [{ ms: 30, frames: ['lights/2', 'lights/0'] }, '220220220220'],
])('%j plays %s', async (animation, frames) => {
  expect((await lamp({ frames: 'lights', ...animation })).watch(12)).toBe(frames);
});

test('an animation ends on its tick, stands still in a frozen world, and is restarted only when asked', async () => {
  const { game, watch, entity } = await lamp({ frames: 'lights', ms: 40, mode: 'once' });
  game.context.states.push('still');
  game.step(50).context.states.pop();
  game.step();
  entity.show('glow');
  expect([watch(4), entity.ended, watch(1), entity.ended]).toEqual(['0112', false, '2', true]);
  entity.show('glow', 0.04);
  expect([entity.ended, watch(3)]).toEqual([false, '112']);
  entity.show('other');
  expect(entity.showing).toBe('other');
  game.checkRestore(5);
});

test('a flash fades out, and blinking dims by turns until its time is up', async () => {
  const { game, entity } = await lamp({ frames: 'lights' });
  entity.flash(0.1);
  entity.blink(0.16, 0.04);
  const looks = Array.from({ length: 10 }, () => [spritesOf(game.snapshot())[0], game.step()][0]);
  expect(looks.map(({ flash }) => flash)).toEqual([255, 255, 192, 128, 64, 0, 0, 0, 0, 0]);
  expect(looks.map(({ alpha }) => alpha)).toEqual([63, 63, 255, 255, 63, 63, 255, 255, 255, 255]);
});

test.each([
  [{ frames: 'light' }, 'unknown sheet "light". Did you mean "lights"?'],
  [{ frames: ['lights/7'] }, 'unknown frame "lights/7".'],
  [{ frames: 'lights', to: 3 }, 'frames 0 to 3 are not among its 3.'],
  [{ frames: 'lights', ms: [1, 2] }, 'it has 3 frames and 2 times.'],
  [{ frames: 'lights', ms: 0 }, 'each time must be above 0'],
])('%j is refused', (animation, message) => expect(lamp(animation)).rejects.toThrow(`animation "glow": ${message}`));
