import {
  array,
  defineKind,
  defineRegion,
  f32,
  f64,
  field,
  handle,
  move,
  oneOf,
  onSpawn,
  path,
  runSpawners,
  sceneName,
  text,
  u8,
} from 'emberfield/sim';
import { expect, test } from 'vitest';
import { MAP, png, TSX } from '../../fixtures/art.js';
import { sandboxWithArt, sceneFile } from './sandbox.js';

const fields = {
  says: text,
  mood: oneOf(['calm', 'angry']),
  to: sceneName,
  route: path,
  guards: handle,
  pace: field(f32, { min: 1, max: 9 }),
};
const Guard = defineKind('guard', { size: 10, body: { shape: 'box' }, fields, defaults: { says: 'Halt' } });
const Zone = defineRegion('zone', { fields: { says: text } });
const files = { 'scenes/cellar.scene.json': sceneFile({}) };
const start = (scene, parts, more) =>
  sandboxWithArt({ kinds: [Guard, Zone], ...parts }, { scene, files: { ...files, ...more } });

const GUARD = {
  id: 'tom',
  kind: 'guard',
  x: 10,
  y: 20,
  says: 'Who goes\nthere? 🗝',
  mood: 'angry',
  to: 'cellar',
  route: [
    [0, 0],
    [5, -5],
  ],
  guards: 'gate',
};
const GATE = { id: 'gate', kind: 'zone', x: 200, y: 0, width: 20, height: 300 };
const AS_RUN = {
  says: GUARD.says,
  mood: 'angry',
  to: 'cellar',
  route: [
    { x: 10, y: 20 },
    { x: 15, y: 15 },
  ],
};

test('a scene fills texts, names, paths and links, and a hook sees a link to a later entity', async () => {
  const seen = [];
  const hooks = [
    onSpawn(Guard, ({ world }, row) => seen.push(world.pool(Zone).get(world.pool(Guard).at(row).guards)?.height)),
  ];
  const game = await start({ entities: [GUARD, { id: 'ann', kind: 'guard' }, GATE] }, { hooks });
  expect(game.entities('guard')).toMatchObject([
    { ...AS_RUN, guards: game.entities('zone')[0].id },
    { says: 'Halt', mood: 'calm', to: '', route: [], guards: 0 },
  ]);
  expect(seen).toEqual([undefined, 300]);
  expect(() => game.pool(Guard).first().route.push({ x: 0, y: 0 })).toThrow();
});

test("a spawner's entities get their prefab's link and their own path, also after a save", async () => {
  const prefabs = { sentry: { kind: 'guard', guards: 'gate', route: [[3, 4]] } };
  const game = await start(
    { prefabs, entities: [GATE], spawners: [{ id: 'door', prefab: 'sentry', count: 2, rate: 60 }] },
    { systems: [runSpawners] },
  );
  const later = await start({}, { systems: [runSpawners] });
  const guards = later.load(game.save()).step(2).entities('guard');
  expect(guards).toHaveLength(4);
  for (const { x, y, route, guards: link } of guards)
    expect([route, link]).toEqual([
      [{ x: expect.closeTo(x + 3, 3), y: expect.closeTo(y + 4, 3) }],
      later.entities('zone')[0].id,
    ]);
});

test.each([
  [{ mood: 'angy' }, 'unknown mood "angy". Did you mean "angry"?'],
  [{ to: 'celar' }, 'unknown scene "celar". Did you mean "cellar"?'],
  [{ guards: 'gates' }, 'no entity has the id "gates". Did you mean "gate"?'],
  [{ guards: true }, 'guards takes the id of an entity, not true.'],
  [{ says: 5 }, 'expected text in double quotes, not 5.'],
  [{ route: [[1, 2, 3]] }, 'expected a point: [x, y].'],
  [{ pace: 10 }, 'pace must be a number from 1 to 9, not 10.'],
])('a scene with %j is refused, with its place', (wrong, message) =>
  expect(start({ entities: [{ ...GUARD, ...wrong }, GATE] })).rejects.toThrow(
    new RegExp(`scene.json:1:\\d+: ${message.replace(/[[?]/g, '\\$&')}`),
  ),
);

test('what rules write is in the hash by its value, is rewound and saved, and is forgotten once nothing holds it', async () => {
  function count({ world }) {
    Object.assign(world.pool(Guard).first(), { says: `tick ${world.ticks}`, route: [{ x: world.ticks, y: 0 }] });
  }
  const game = await start({ entities: [GUARD, { ...GUARD, id: 'ann' }, GATE] }, { systems: [count] });
  const hash = game.step(700).hash();
  game.checkRestore(100);
  expect(game.checkpoint().world.entities.lexicon.words.length).toBeLessThan(100);
  expect(game.seek(33).entities('guard')).toMatchObject([{ says: 'tick 33', route: [{ x: 33, y: 0 }] }, AS_RUN]);
  expect(game.load(game.seek(700).save()).hash()).toBe(hash);
  expect(game.pool(Guard).add({ mood: 'angry' })).toMatchObject({ says: 'Halt', mood: 'angry' });
  expect(() => game.pool(Guard).add({ mood: 'sad' })).toThrow('unknown mood "sad"');
  expect(() => (game.pool(Guard).first().says = 5)).toThrow('says takes text, not 5.');
});

test("a text's code gives its text wherever it was kept, also after a change of scene and a load", async () => {
  const Note = defineKind('note', { fields: { code: f64 } });
  function chatter({ world, variables, states, tick }) {
    const guard = world.pool(Guard).first() ?? world.pool(Guard).add({});
    const codeOf = (says) => ((guard.says = says), world.pool(Guard).columns.says[0]);
    if (tick === 0) [variables.one, variables.many[1]] = [codeOf('in a variable'), codeOf('in an array')];
    if (tick === 300) states.loadScene('cellar', { keep: ['one', 'many'] });
    if (tick === 301) world.pool(Note).add({ code: codeOf('in a field') });
    guard.says = `tick ${tick}`;
  }
  const variables = { one: 0, many: array(f64, 2) };
  const game = await start({}, { kinds: [Guard, Note], variables, systems: [chatter] });
  const { one, many } = game.load(game.step(700).save()).context.variables;
  const textOf = (code) => ((game.pool(Guard).columns.says[0] = code), game.pool(Guard).first().says);
  expect([one, many[1], game.pool(Note).first().code].map(textOf)).toEqual([
    'in a variable',
    'in an array',
    'in a field',
  ]);
});

test('a live edit of a text or a path is in the replay', async () => {
  const game = await start({ entities: [GUARD, GATE] });
  game.step().runner.edit({
    type: 'edit',
    action: 'set',
    handle: game.entities('guard')[0].id,
    values: { says: 'Hi', route: [{ x: 1, y: 2 }] },
  });
  game.runner.edit({
    type: 'edit',
    action: 'spawn',
    kind: 'guard',
    values: { x: 5, mood: 'angry', route: [[1, 1]], guards: 'gate' },
  });
  const expected = game.step().entities('guard');
  expect([game.openReplay(game.replay()).step(2).entities('guard'), game.notes]).toEqual([expected, []]);
  expect(expected).toMatchObject([{ says: 'Hi' }, { route: [{ x: 6, y: 1 }], guards: expected[0].guards }]);
});

test('a saved game keeps names through a list that was reordered, a renamed scene, and a number that became text', async () => {
  const before = defineKind('guard', { fields: { mood: fields.mood, to: sceneName, says: u8 } });
  const save = (
    await start({ entities: [{ id: 'a', kind: 'guard', mood: 'angry', to: 'cellar', says: 1 }] }, { kinds: [before] })
  ).save();
  async function open(options, migrations) {
    const kinds = [defineKind('guard', { fields: { mood: oneOf(options), to: sceneName, says: text } })];
    return (await sandboxWithArt({ kinds, migrations }, { files: { 'scenes/vault.scene.json': sceneFile({}) } })).load(
      save,
    );
  }
  const migrations = [
    { scene: 'cellar', renamed: 'vault' },
    { kind: 'guard', field: 'says', convert: (number) => ['Yes', 'No'][number] },
  ];
  expect((await open(['angry', 'shy', 'calm'], migrations)).entities('guard')).toMatchObject([
    { mood: 'angry', to: 'vault', says: 'No' },
  ]);
  await expect(open(['calm'], [])).rejects.toThrow(
    /holds "angry", which is not in its list.*"cellar" is gone.*holds 1, which is no text/,
  );
});

test('a region is not drawn, and contacts tell who entered and left it', async () => {
  const log = [];
  function watch({ collisions, tick }) {
    const { count, began, ended } = collisions.contacts(Guard, Zone, { changes: true });
    const entered = began.subarray(0, count).filter(Boolean).length;
    if (entered + ended.count > 0) log.push([tick, entered, ended.count]);
  }
  const game = await start(
    { entities: [{ id: 'a', kind: 'guard', x: 180.5, y: 140, vx: 60 }, GATE] },
    { contacts: [[Guard, Zone]], systems: [move, watch] },
  );
  game.step(60);
  expect([log, game.snapshot().sprites]).toEqual([
    [
      [4, 1, 0],
      [34, 0, 1],
    ],
    1,
  ]);
  game.pool(Zone).first().width = 100;
  expect(game.step() && log.at(-1)).toEqual([60, 1, 0]);
});

const property = (name, value, type) => ({ name, value, type });
const points = (...corners) => corners.map(([x, y]) => ({ x, y }));

function fromTiled(objects, { layer, tileset = TSX } = {}) {
  const map = {
    ...MAP,
    tilesets: [{ firstgid: 1, source: 'cave.tsx' }],
    layers: [MAP.layers[0], { type: 'objectgroup', name: 'things', offsetx: 100, objects, ...layer }],
  };
  return start(
    { map: 'cave' },
    { assets: { maps: { cave: 'cave.tmj' } } },
    { 'cave.tmj': map, 'cave.tsx': tileset, 'tiles.png': png(32, 8) },
  );
}

test("Tiled's properties fill texts, names, links and paths, and its rectangles are regions", async () => {
  const properties = [
    property('says', '007'),
    property('mood', 'angry'),
    property('to', 'cellar'),
    property('guards', 2, 'object'),
    property('route', 3, 'object'),
  ];
  const game = await fromTiled([
    { id: 1, type: 'guard', x: 0, y: 0, properties },
    { id: 2, type: 'zone', name: 'gate', x: 10, y: 10, width: 40, height: 20 },
    { id: 3, x: 5, y: 5, polyline: points([0, 0], [10, 0]) },
    {
      id: 4,
      type: 'guard',
      x: 7,
      y: 7,
      polygon: points([0, 0], [4, 0], [0, 4]),
      properties: [property('guards', 'gate')],
    },
  ]);
  const [zone] = game.entities('zone');
  expect(zone).toMatchObject({ x: 130, y: 20, width: 40, height: 20 });
  expect(game.entities('guard')).toMatchObject([
    { says: '007', mood: 'angry', to: 'cellar', guards: zone.id, route: points([105, 5], [115, 5]) },
    { guards: zone.id, route: points([107, 7], [111, 7], [107, 11], [107, 7]) },
  ]);
  expect(game.snapshot().tuning.notes).toEqual([]);
  await expect(fromTiled([{ id: 1, type: 'guard', properties: [property('guards', 9, 'object')] }])).rejects.toThrow(
    'cave.tmj: object 1: guards names an object, and none has the id 9.',
  );
});

test("Tiled's shapes are solid as they were drawn, and one that crosses itself is named", async () => {
  const game = await fromTiled(
    [
      { id: 1, x: 0, y: 0, width: 100, height: 40, ellipse: true },
      { id: 2, x: 0, y: 100, width: 50, height: 10, rotation: 90 },
      { id: 3, x: 0, y: 200, polygon: points([0, 0], [40, 0], [20, 10], [0, 40]) },
      { id: 4, x: 0, y: 300, polyline: points([0, 0], [40, 20]), properties: [property('oneWay', true)] },
      { id: 5, name: 'bow', x: 0, y: 400, polygon: points([0, 0], [10, 10], [10, 0], [0, 10]) },
    ],
    { layer: { name: 'Collisions' } },
  );
  const { tiles } = game.context.world;
  const onEllipse = (scale) =>
    [0.3, 1, 2.5, 4].map((angle) =>
      tiles.isSolid(150 + 50 * scale * Math.cos(angle), 20 + 20 * scale * Math.sin(angle)),
    );
  expect([onEllipse(0.995), onEllipse(1.001)]).toEqual([Array(4).fill(true), Array(4).fill(false)]);
  expect(
    [
      [95, 140],
      [105, 105],
      [105, 205],
      [120, 215],
    ].map((point) => tiles.isSolid(...point)),
  ).toEqual([true, false, true, false]);
  const [above, below] = points([120, 280], [120, 340]);
  expect([tiles.ray(above, below), tiles.ray(below, above)]).toMatchObject([
    { y: expect.closeTo(310), column: -1 },
    undefined,
  ]);
  expect(game.snapshot().tuning.notes).toEqual([
    'cave.tmj: object 5 "bow": the polygon crosses itself at (5, 405). Only its sides are solid.',
  ]);
});

test("a Tiled tile's collision shapes are all solid, also past its cell", async () => {
  const shapes =
    '<object x="0" y="0"><polygon points="0,8 4,4 4,8"/></object><object x="6" y="-4" width="2" height="6"/>';
  const tileset = TSX.replace(
    /<tile [^]*<\/tile>/,
    [0, 1, 2, 3].map((id) => `<tile id="${id}"><objectgroup>${shapes}</objectgroup></tile>`).join(''),
  );
  const game = await fromTiled([], { tileset });
  const { tiles } = game.context.world;
  expect(
    [
      [3, 7],
      [1, 5],
      [7, -3],
      [7, 3],
    ].map((point) => tiles.isSolid(...point)),
  ).toEqual([true, false, true, false]);
  expect(game.snapshot().tuning.notes).toEqual([]);
});
