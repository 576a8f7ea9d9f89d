import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { spritesOf } from '../sim/sandbox.js';

const start = await loadBundledGame('legions');
const company = (team, breed, x, more) => ({ id: `at-${x}`, kind: 'company', team, breed, x, y: 1000, ...more });

/** The companies are so small that no soldier stands under a badge. */
function field(set, ...entities) {
  const scene = { world: { width: 4000, height: 2000 }, entities };
  return start({ state: 'play', set: { 'company.size': 10, ...set }, scene });
}
const selected = (game) =>
  game
    .step()
    .entities('company')
    .flatMap(({ selected, breed }) => (selected ? breed : []));

test("Shift adds a breed to the selection and leaves the breeds' keys alone, and keeps a group under 5", () => {
  const game = field({}, company(0, 'spearmen', 500), company(0, 'archers', 900), company(0, 'riders', 1300));
  const shifted = (key) => selected(game.hold('ShiftLeft').press(key).step().release('ShiftLeft'));
  game.press('Digit3').step();
  expect(shifted('Digit1')).toEqual(['spearmen', 'riders']);
  shifted('Digit5');
  expect(selected(game.press('Digit1'))).toEqual(['spearmen']);
  expect(selected(game.press('Digit5'))).toEqual(['spearmen', 'riders']);
  shifted('Digit4');
  expect(selected(game.press('Digit2'))).toEqual(['archers']);
});

test('a badge selects its company or has it attacked, unless the fog hides it or it is too small to be drawn', () => {
  const game = field({}, company(0, 'spearmen', 500), company(1, 'archers', 850), company(1, 'riders', 3000));
  game.player(1).join();
  game.step(20);
  const badge = (x, pixel = 3) => ({ from: { x, y: 1000 - 80 }, slack: 9, pixel });
  expect(selected(game.send('select', badge(500, 10)))).toEqual([]);
  expect(selected(game.send('select', badge(500)))).toEqual(['spearmen']);
  const quarryAfter = (command, x) => game.send(command, badge(x)).step().entities('company')[0].quarry;
  expect(quarryAfter('order', 850)).not.toBe(0);
  expect(quarryAfter('order', 3000)).toBe(0);
  expect(quarryAfter('tap', 850)).not.toBe(0);
  expect(selected(game.send('tap', badge(500)))).toEqual([]);
});

test("a broken company's badge has another sign, in its side's colour", () => {
  const game = field({}, company(0, 'spearmen', 500), company(0, 'spearmen', 900, { fleeing: 1, morale: 0 }));
  const { buffer, marks } = game.snapshot({ sight: { x: 700, y: 1000, width: 1280, height: 720 } });
  const [steady, broken] = spritesOf({ buffer, layers: marks });
  expect([steady.x, broken.x, broken.tint]).toEqual([500, 900, steady.tint]);
  expect(broken.frame).not.toBe(steady.frame);
});

test('a player who changes sides lets go of the companies that they had', () => {
  const game = field({}, company(0, 'spearmen', 500), company(1, 'archers', 3000));
  game.player(1).join().press('Digit4');
  expect(selected(game)).toEqual(['archers']);
  game.press('KeyP').step();
  expect(selected(game.set('together', true))).toEqual([]);
});
