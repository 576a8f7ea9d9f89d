// Plots, pausing, "who changed this" and trying a range, on a game whose every value can be worked out by hand.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { defineGame, defineKind, f32, move } from 'emberfield/sim';
import { countChoice, meanChoice, variableChoice } from '../../../editor/plots/probe-choices.ts';
import { RangeTrial } from '../../../editor/plots/range-trial.ts';
import { GAME, newProject, openPage, SETTINGS } from './headless.js';

const Ball = defineKind('ball', { size: 10, fields: { heat: f32 } });

/** `flips` has the ticks in which `flag` goes up by one, and those in which it goes down. */
function gameOf(flips = { up: [], down: [] }) {
  function walk({ variables, config, input, profile }) {
    variables.tick++;
    if (!input.down('brake')) variables.distance += config.drag;
    profile.count('steps', variables.tick % 3);
  }
  function warm({ world }) {
    for (const ball of world.pool(Ball)) ball.heat += ball.x;
  }
  function cull({ world, variables }) {
    if (variables.tick === 40) world.pool(Ball).destroy(0);
  }
  function raise({ variables }) {
    if (flips.up.includes(variables.tick)) variables.flag++;
  }
  function lower({ variables }) {
    if (flips.down.includes(variables.tick)) variables.flag--;
  }
  return defineGame({
    name: 'yard',
    view: GAME.view,
    config: SETTINGS,
    actions: { brake: ['Space'] },
    kinds: [Ball],
    variables: { tick: 0, distance: 0, flag: 0 },
    states: { play: { systems: [walk, warm, cull, raise, lower, move] } },
  });
}

async function play(ticks, flips) {
  const page = await openPage(newProject(), { game: gameOf(flips) });
  const { plots } = page.session;
  const step = (count) => page.do(() => page.run.step(count));
  const filled = () =>
    vi.waitUntil(() => plots.all.every(({ curve }) => curve.latestGap(page.run.snapshot.history.end) === undefined), {
      timeout: 60_000,
    });
  const plot = ({ probe, label }) => page.do(() => plots.add(probe, label));
  await step(ticks);
  return { ...page, plots, step, filled, plot };
}

const upTo = (last, valueAt) => Array.from({ length: last }, (_, index) => valueAt(index + 1));
const valuesOf = (curve, last) => upTo(last, (tick) => curve.at(tick));

test('each sort of plot has the ticks from before it was chosen, and those after, and changes no hash', async () => {
  const [page, unplotted] = [await play(0), await play(750)];
  const [first] = await page.run.entities('ball');
  await page.step(700);
  const choices = [
    [variableChoice('distance'), (tick) => tick],
    [{ label: 'steps', probe: { of: 'counter', name: 'steps' } }, (tick) => tick % 3],
    [countChoice('ball'), (tick) => (tick < 40 ? 2 : 1)],
    [meanChoice('ball', 'heat'), (tick) => tick * (tick < 40 ? 25 : 50)],
    [{ label: 'x', probe: { of: 'field', handle: first.id, name: 'x' } }, (tick) => (tick < 40 ? 0 : NaN)],
  ];
  for (const [choice] of choices) await page.plot(choice);
  await page.step(50);
  await page.filled();
  expect(page.plots.all.map(({ curve }) => valuesOf(curve, 750))).toEqual(
    choices.map(([, valueAt]) => upTo(750, valueAt)),
  );
  expect(await page.run.hash()).toBe(await unplotted.run.hash());

  const rows = page.plots.toCsv().split('\r\n');
  expect([rows[0], rows[39], rows[40]]).toEqual([
    '\uFEFF"tick","distance","steps","count of ball","mean ball.heat","x"',
    '39,39,0,2,975,0',
    '40,40,1,1,2000,',
  ]);
});

test('while the past is retuned the earlier curve stays, and Discard and Undo each bring their own back', async () => {
  const page = await play(0);
  const plot = await page.plot(variableChoice('distance'));
  const withDrag = (drag) => upTo(30, (tick) => Math.min(tick, 10) + Math.max(tick - 10, 0) * drag);
  await page.step(30);
  await page.do(() => page.run.seek(10));
  for (const drag of [2, 5]) {
    await page.tune('drag', drag);
    await page.filled();
    expect([valuesOf(plot.earlier, 30), valuesOf(plot.curve, 30)]).toEqual([withDrag(1), withDrag(drag)]);
  }
  await page.do(() => page.session.tuner.discardRetune());
  await page.filled();
  expect([plot.earlier, valuesOf(plot.curve, 30)]).toEqual([undefined, withDrag(1)]);
  await page.do(() => page.session.undo());
  await page.filled();
  expect(valuesOf(plot.curve, 30)).toEqual(withDrag(5));
});

test("a restart empties the plots, and drops those of one entity's field", async () => {
  const page = await play(5);
  const [{ id: handle }] = await page.run.entities('ball');
  const plot = await page.plot(variableChoice('distance'));
  await page.plot({ label: 'x', probe: { of: 'field', handle, name: 'x' } });
  await page.filled();
  await page.do(() => page.session.restart());
  await page.step(2);
  expect([page.plots.all, valuesOf(plot.curve, 3)]).toEqual([[plot], [1, 2, undefined]]);
});

test.each([
  ['reaches a number exactly', variableChoice('distance'), 12, 12, 'distance went from 11 to 12'],
  ['passes a number', variableChoice('distance'), 12.5, 13, 'distance went from 12 to 13'],
  ['is a count that changes', countChoice('ball'), 'change', 40, 'count of ball went from 2 to 1'],
])('the game pauses once where a value %s', async (_, choice, condition, tick, words) => {
  const page = await play(0);
  const plot = await page.plot(choice);
  await page.do(() => page.plots.pauseAt(plot, condition));
  await page.do(() => page.run.resume());
  await page.wait(60);
  expect(page.run.snapshot).toMatchObject({ tick, running: false });
  expect(page.session.notices.current.message).toBe(`Paused in tick ${tick}: ${words}.`);
  await page.step(20);
  expect(page.run.snapshot.tick).toBe(tick + 20);
});

test('"who changed this" finds the last change and its system, also one that was taken back later', () => {
  const ticks = fc.uniqueArray(fc.integer({ min: 1, max: 400 }), { maxLength: 3 });
  return fc.assert(
    fc.asyncProperty(ticks, ticks, fc.integer({ min: 1, max: 400 }), async (up, down, now) => {
      const page = await play(400, { up, down });
      const hash = await page.run.hash();
      const flagAfter = (tick) => up.filter((at) => at <= tick).length - down.filter((at) => at <= tick).length;
      const last = upTo(now, (tick) => tick).findLast((tick) => flagAfter(tick) !== flagAfter(tick - 1));
      await page.do(() => page.run.seek(now));
      await page.do(() => page.session.search.ask({ of: 'variable', name: 'flag' }, 'flag'));
      const system = up.includes(last) ? 'raise' : 'lower';
      expect([page.run.snapshot.tick, page.session.search.answer.text]).toEqual(
        last === undefined
          ? [now, 'flag has not changed since tick 0.']
          : [last, `flag, in tick ${last}: ${system} changed it from ${flagAfter(last - 1)} to ${flagAfter(last)}.`],
      );
      await page.do(() => page.run.seek(400));
      expect(await page.run.hash()).toBe(hash);
    }),
    {
      seed: 27,
      numRuns: 30,
      examples: [
        [[20, 200], [202], 400],
        [[5], [5], 5],
      ],
    },
  );
});

test('it names what destroyed an entity, and a live edit', async () => {
  const page = await play(0);
  const { search } = page.session;
  const [gone, kept] = await page.run.entities('ball');
  await page.step(100);
  await page.do(() => page.live.change(kept.id, { y: 7 }));
  await page.step(100);
  await page.do(() => search.ask({ of: 'field', handle: kept.id, name: 'y' }, 'y of b'));
  expect(search.answer.text).toMatch(/^y of b, in tick 10[01]: a live edit changed it from 0 to 7\.$/);
  await page.do(() => search.ask({ of: 'field', handle: gone.id }, 'a'));
  expect([page.run.snapshot.tick, search.answer.text]).toEqual([40, 'a, in tick 40: cull destroyed it.']);
});

test('a range runs the logged input with each setting, leaves the game alone, and Apply gives what it showed', async () => {
  const page = await play(20);
  const plot = await page.plot(variableChoice('distance'));
  await page.press();
  await page.step(30);
  await page.do(() => page.run.seek(10));
  const hash = await page.run.hash();
  const trial = new RangeTrial(page.session, 'drag', '2..6:3', 40);
  await trial.play({ zoom: 1 });
  // The brake was held for one of the 40 ticks.
  expect(trial.attempts.map(({ value, curves }) => [value, curves.get(plot.id).at(50)])).toEqual(
    [2, 4, 6].map((drag) => [drag, 10 + 39 * drag]),
  );
  expect(trial.attempts[0].outcome).toMatchObject({ snapshot: { tick: 50 }, measures: { steps: 41 } });
  expect([await page.run.hash(), page.session.isUnsaved]).toEqual([hash, false]);

  await page.do(() => trial.apply(trial.attempts[1]));
  await page.filled();
  expect([plot.curve.at(50), page.session.values.valueAt('drag')]).toEqual([10 + 39 * 4, 4]);
  expect(() => new RangeTrial(page.session, 'count', '1,2', 40)).toThrow('waits for a restart');
  const valuesIn = (typed) => new RangeTrial(page.session, 'drag', typed, 1).attempts.map(({ value }) => value);
  expect(valuesIn('100..900:4')).toEqual([100, 366.7, 633.3, 900]);
  expect(() => valuesIn('100..9000:4')).toThrow('9000');
  expect(() => new RangeTrial(page.session, 'drag', '1..9:99', 40)).toThrow('12');
});
