import { expect, test } from 'vitest';
import { sliderScale } from '../../editor/ui/slider-scale.ts';
import { defineConfig } from '../../engine/config/define-config.ts';
import { choice, color, integer, listSettings, number, toggle } from '../../engine/config/schema.ts';
import { parseAssignments } from '../../engine/config/typed-text.ts';

const help = '';
const settings = listSettings({
  ball: { speed: number(360, { min: -10, max: 2e6, unit: 'px/s', help }), tint: color('#ffa500', { help }) },
  count: integer(5, { min: 0, max: 200_000, help }),
  loud: toggle(false, { help }),
  order: choice('spawn', ['spawn', 'any'], { help }),
});
const read = (assignment) => Object.values(parseAssignments(settings, [assignment]))[0];

test.each([
  ['ball.speed=0,5', 0.5],
  ['ball.speed=0,125', 0.125],
  ['ball.speed=12,25', 12.25],
  ['ball.speed=1.125', 1.125],
  ['ball.speed = .5 ', 0.5],
  ['ball.speed=−3', -3],
  ['ball.speed=-0', 0],
  ['ball.speed=1e3', 1000],
  ['ball.speed=1,000,000', 1e6],
  ['ball.speed=1,000.5', 1000.5],
  ['count=20 000', 20_000],
  ['count=20_000', 20_000],
  ['loud=on', true],
  ['loud=FALSE', false],
  ['ball.tint=F80', '#ff8800'],
  ['order=any', 'any'],
])('%s is read as %s', (assignment, value) => expect(read(assignment)).toBe(value));

test.each([
  ['count=20,000', 'count: "20,000" is ambiguous. Write 20000 or 20.'],
  ['count=20.000', 'count: "20.000" is ambiguous. Write 20000 or 20.'],
  ['ball.speed=12abc', 'ball.speed: "12abc" is not a number.'],
  ['ball.speed=', 'ball.speed: "" is not a number.'],
  ['ball.speed=0x10', 'is not a number'],
  ['ball.speed=1,2,3', 'is not a number'],
  ['ball.speed=1e999', 'not Infinity'],
  ['ball.speed=-11', 'ball.speed must be a number from -10 to 2000000 px/s, not -11.'],
  ['count=1.5', 'count must be a whole number from 0 to 200000, not 1.5.'],
  ['loud=maybe', 'loud must be true or false, not "maybe".'],
  ['ball.tint=orange', 'must be a colour such as #ffa500'],
  ['order=ayn', 'Did you mean "any"?'],
  ['ball.sped=1', 'unknown config path "ball.sped". Did you mean "ball.speed"?'],
  ['speed=1', 'Choose from ball.speed, '],
  ['__proto__=1', 'unknown config path'],
  ['count', 'set takes PATH=VALUE'],
])('%s is refused', (assignment, message) => expect(() => read(assignment)).toThrow(message));

test('a default outside its own range is caught where it is declared', () => {
  expect(() => defineConfig({ a: { b: number(5, { min: 0, max: 1, help }) } })).toThrow(
    'a.b must be a number from 0 to 1',
  );
});

test('a slider reaches both ends, gives round values, and leaves room for a small default in a wide range', () => {
  const narrow = sliderScale(number(360, { min: 0, max: 3600, help }));
  expect([0, 0.1234, 1].map(narrow.toValue)).toEqual([0, 440, 3600]);
  const wide = sliderScale(settings.get('count'));
  expect([0, wide.toPosition(5), wide.toPosition(20_000), 1].map(wide.toValue)).toEqual([0, 5, 20_000, 200_000]);
  expect(wide.toPosition(5)).toBeGreaterThan(0.05);
});
