import assert from 'node:assert/strict';
import { drum, heap, net, populate, pyramids, sceneOf } from '../../fixtures/physics/layouts.js';
import { overlapsOf, stretchesOf } from '../../fixtures/physics/measures.js';
import { startBox2D } from '../peers/box2d.js';
import { startRapierBodies } from '../peers/rapier-bodies.js';
import { timeCalls } from '../ticks.js';

/** 10 m/s² at 16 px to a metre, under which Emberfield takes four substeps. */
const GRAVITY = 160;
/** The ticks in which a scene settles before it is timed, and those of each turn. */
const [SETTLING, TICKS] = [400, 10];

async function startOwn(lab, layout, { set, ...options } = {}) {
  const game = await lab.start('tests/fixtures/physics', {
    scene: sceneOf(layout),
    set: { gravity: GRAVITY, ...set },
    ...options,
  });
  return { game, tick: () => game.step(), poses: populate(game, layout) };
}

async function timeSides(lab, sides, settling = SETTLING) {
  for (const { tick } of sides) timeCalls(lab.times(settling), tick);
  return lab.interleave(8, ...sides.map((side) => () => timeCalls(lab.times(TICKS), side.tick)));
}

const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / Math.max(values.length, 1);

/** Each measure is the worse the greater it is. */
function measuresOf(layout, poses) {
  assert.ok(poses.every(({ x, y }) => Math.abs(x) + Math.abs(y) < 200_000));
  const errors = layout.hinges ? stretchesOf(layout, poses) : overlapsOf(layout, poses);
  const what = layout.hinges ? 'stretch of a hinge' : 'overlap';
  return {
    [`mean ${what}`]: meanOf(errors),
    [`worst ${what}`]: errors.reduce((most, error) => Math.max(most, error), 0),
    'mean height lost': meanOf(poses.map(({ y }, at) => y - layout.bodies[at].y)),
  };
}

function besidePeers(id, work, layoutFor, faster) {
  return {
    id: `physics-${id}`,
    async measure(lab) {
      const layout = layoutFor(lab);
      const sides = [
        await startOwn(lab, layout),
        await startBox2D(layout, GRAVITY),
        await startRapierBodies(layout, GRAVITY),
      ];
      const [ours, box2d, rapier] = await timeSides(lab, sides);
      const [own, other] = sides.map(({ poses }) => measuresOf(layout, poses()));
      for (const { free } of sides) free?.();
      return [
        { work, ours, label: 'Box2D', theirs: box2d, goal: { faster } },
        { work, ours, label: 'Rapier with turning', theirs: rapier, goal: { faster: 1 } },
        ...Object.keys(own).map((name) => ({
          work: `The same, ${name}`,
          unit: 'px',
          ours: [own[name]],
          label: 'Box2D',
          theirs: [other[name]],
          goal: { most: 1.1 },
        })),
      ];
    },
  };
}

function twoThreads(id, work, layoutFor) {
  return {
    id: `physics-threads-${id}`,
    async measure(lab) {
      const sides = [];
      for (const threads of [2, 1])
        sides.push(await startOwn(lab, layoutFor(lab), { threads, bundle: lab.tiny ? '' : `physics ${threads}` }));
      const [ours, theirs] = await timeSides(lab, sides);
      assert.equal(sides[0].game.hash(), sides[1].game.hash());
      return { work: `${work}, two threads`, ours, label: 'one', theirs, goal: { faster: 1.6 } };
    },
  };
}

const HEAP = ['20,000 circles of mixed size in a heap', (lab) => heap(lab.size(20_000))];
const PYRAMIDS = ['200 pyramids of 55 boxes', (lab) => pyramids(lab.tiny ? 2 : 200, 10)];

export default [
  besidePeers('heap', ...HEAP, 4),
  besidePeers('pyramids', ...PYRAMIDS, 2),
  besidePeers('pyramid', 'One pyramid of 5,050 boxes', (lab) => pyramids(1, lab.tiny ? 10 : 100), 2),
  besidePeers('drum', '2,000 mixed shapes in a turning drum', (lab) => drum(lab.size(2000)), 2),
  besidePeers('net', 'A net of 10,000 circles on 19,800 hinges', (lab) => net(lab.tiny ? 10 : 100), 2),
  twoThreads('heap', ...HEAP),
  twoThreads('pyramids', ...PYRAMIDS),
  {
    id: 'physics-tenfold',
    async measure(lab) {
      const sides = [await startOwn(lab, heap(lab.size(200_000))), await startOwn(lab, heap(lab.size(20_000)))];
      const [ours, theirs] = await timeSides(lab, sides, 250);
      return { work: 'A heap of 200,000 circles', ours, label: '20,000', theirs, goal: { most: 12 } };
    },
  },
  {
    id: 'physics-asleep',
    async measure(lab) {
      const [turning, resting] = [drum(lab.size(1000)), pyramids(lab.tiny ? 2 : 1819, 10)];
      const above = turning.bodies.map((body) => ({ ...body, y: body.y - 1000 }));
      const sides = [];
      for (const layout of [
        { ...resting, bodies: [...above, ...resting.bodies] },
        { ...resting, bodies: above },
      ])
        sides.push(await startOwn(lab, layout, { set: { sleep: true } }));
      const [ours, theirs] = await timeSides(lab, sides);
      const sleepersOf = ({ game }) =>
        game.pool({ name: 'crate' }).columns.asleep.reduce((sum, asleep) => sum + asleep, 0);
      if (!lab.tiny) assert.deepEqual(sides.map(sleepersOf), [resting.bodies.length, 0]);
      return {
        work: '100,000 boxes asleep and 1,000 mixed shapes awake',
        ours,
        label: 'those alone',
        theirs,
        goal: { most: 3 },
      };
    },
  },
];
