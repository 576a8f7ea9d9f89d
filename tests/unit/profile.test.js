import { defineKind } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { chartTop, judgeRange, judgeRepeats, limitOf } from '../../editor/profiler/verdicts.ts';
import { timingsToCsv } from '../../engine/profile/csv.ts';
import { summarize } from '../../engine/profile/timings.ts';
import { toTrace } from '../../engine/profile/trace.ts';
import { sandbox } from './sim/sandbox.js';

const timing = (tick, parts) => ({
  ...{ tick, at: tick * 20, entities: 1000, counts: new Map(), levels: new Map() },
  ms: Object.values(parts).reduce((a, b) => a + b),
  parts: new Map(Object.entries(parts)),
});

test("engine stages and a game's own spans show inside their system, and its counters are summed", async () => {
  const Ball = defineKind('ball', { body: { shape: 'circle' } });
  function jostle({ collisions, profile, tick }) {
    profile.span('think', () => collisions.separate(Ball));
    profile.count('thoughts', 2);
    profile.level('age', tick);
  }
  const { systems, counters } = summarize(
    (await sandbox({ kinds: [Ball], systems: [jostle] })).step(3).snapshot().timings,
  );
  expect(systems.map(({ name }) => name)).toEqual([
    'begin tick',
    'jostle',
    'jostle › think',
    'jostle › think › grid',
    'jostle › think › separation',
    'end tick',
    'pack',
  ]);
  expect(counters).toEqual({ thoughts: 6, age: 2 });
});

test('a summary gives each system its share and its cost for each entity', () => {
  expect(summarize([timing(1, { a: 1, b: 1 }), timing(2, { a: 5, b: 1 })]).systems[0]).toMatchObject({
    p50: 1,
    max: 5,
    share: 0.75,
    nsPerEntity: 3000,
  });
});

test('in a trace, a span lies inside its system and that inside its tick', () => {
  const { traceEvents } = JSON.parse(
    toTrace([timing(1, { a: 1, 'a › grid': 2, b: 4 })], { patches: [{ tick: 0, label: 'speed = 2' }] }),
  );
  const slices = traceEvents.filter(({ ph }) => ph === 'X' || ph === 'I').map(({ name, ts, dur }) => [name, ts, dur]);
  expect(slices).toEqual([
    ['tick', 0, 7000],
    ['a', 0, 3000],
    ['grid', 0, 2000],
    ['b', 3000, 4000],
    ['speed = 2', 0, undefined],
  ]);
});

test('in CSV, names that a spreadsheet would run stay text', () => {
  expect(timingsToCsv([timing(1, { '=SUM(1)': 1, 'a,"b"': 2, ' @x': 3 })])).toBe(
    `\uFEFF"tick","ms","entities","'=SUM(1)","a,""b""","' @x"\r\n1,6,1000,1,2,3\r\n`,
  );
});

test.each([
  [{ timings: [timing(1, { a: 1, b: 30 })] }, /^Limited by the tick.* largest part is b, with 97%\./],
  [{ frameMs: 40, mainMs: 30 }, /^Limited by the main thread/],
  [{ frameMs: 40 }, /^Limited by the GPU/],
  [{}, /^Keeping up/],
])('the limit is named: %#', (load, line) => {
  expect(limitOf({ timings: [timing(1, { a: 1 })], budget: 16, mainMs: 1, frameMs: 16.7, ...load })).toMatch(line);
});

test('a chosen tick is judged by itself, and its largest part is given with its share', () => {
  expect(judgeRange([timing(70, { a: 1, b: 1, c: 1, d: 1, e: 1, steer: 1.02 })], 16.7)).toMatch(
    /^Tick 70 took 6\.0\d* ms, 36% of the budget\. Its largest part is steer, with 17%\.$/,
  );
});

test('a spike is real only if the system that made it is slow again, however slow the rest of the tick is', () => {
  const [usual, spike] = [timing(1, { heavy: 20, aim: 1 }), timing(1, { heavy: 20, aim: 9 })];
  const judge = (again) => judgeRepeats(spike, [again, again, again], [usual, usual, spike], 16.7);
  expect(judge(usual)).toMatch(/^That was a garbage collection.*: aim took 9\.0+ ms at first, and 1\.0+ ms again/);
  expect(judge(spike)).toMatch(/^The cost is real: aim/);
});

test('a tick that stays over budget is said to, however slow it was at first, and one that was never timed has no first time', () => {
  const repeats = Array(29).fill(timing(1, { a: 66 }));
  const whole = 'In 29 runs the tick took 66.0 ms, over the budget of 16.7 ms.';
  expect(
    [timing(1, { a: 150 }), timing(1, { a: 66, history: 90 }), undefined].map((first) =>
      judgeRepeats(first, repeats, repeats, 16.7),
    ),
  ).toEqual([
    `That was a garbage collection, compiling or a busy machine: a took 150.0 ms at first, and 66.0 ms again. ${whole}`,
    `It stood out for the checkpoint or hash that history takes. ${whole}`,
    `${whole} It was not timed when it first ran.`,
  ]);
});

test('one spike does not flatten the chart, and one in each second shows against the budget', () => {
  const ticks = (count, isSpike) => Array.from({ length: count }, (_, tick) => (isSpike(tick) ? 300 : 0.2));
  for (const count of [10, 60, 3600])
    expect(
      chartTop(
        ticks(count, (tick) => tick === 5),
        16,
      ),
    ).toBeCloseTo(0.3);
  expect(
    chartTop(
      ticks(3600, (tick) => tick % 60 === 0),
      16,
    ),
  ).toBe(32);
});
