// A game is played, saved, and changed at random. The save must then open whole, or be refused with nothing changed.
import * as sim from 'emberfield/sim';
import { expect, test } from 'vitest';
import { Random } from '../../engine/sim/basics/random.ts';
import { sandboxWithArt } from './sim/sandbox.js';

const TYPES = ['u8', 'i8', 'u16', 'i16', 'i32', 'u32', 'f32', 'f64'];
const SIDE = 6;

/** A game as data. Everything has an `id` for life, by which the test follows it through any renaming. */
function designGame(random) {
  let ids = 0;
  const thing = (prefix, more) => ({ id: ++ids, name: `${prefix}${ids}`, ...more });
  const some = (least, make) => Array.from({ length: least + random.below(3) }, make);
  const make = {
    field: () => thing('field', { type: random.pick(TYPES) }),
    kind: () => thing('kind', { fields: some(1, make.field), hasBody: random.chance(0.5) }),
    variable: () => thing('variable', { type: random.pick(['number', 'boolean', 'string']) }),
    array: () => thing('array', { type: random.pick(TYPES), lengths: [1 + random.below(4), 1 + random.below(4)] }),
    sprite: () => thing('sprite'),
    tile: () => thing('tile'),
    layer: () => thing('layer'),
  };
  const lists = ['kind', 'variable', 'array', 'sprite', 'tile', 'layer'].map((sort) => [sort, some(2, make[sort])]);
  return { make, design: { ...Object.fromEntries(lists), sceneSeed: random.below(1e6), migrations: [] } };
}

function start(design) {
  const byName = (things, value) => Object.fromEntries(things.map((each) => [each.name, value(each)]));
  const random = new Random(design.sceneSeed);
  const row = () => Array.from({ length: SIDE }, () => random.below(design.tile.length + 1) || '.').join(' ');
  const parts = {
    kinds: design.kind.map(({ name, fields, hasBody }) =>
      sim.defineKind(name, {
        fields: { friend: sim.handle, ...byName(fields, ({ type }) => sim[type]) },
        body: hasBody ? { shape: 'box' } : undefined,
        layer: random.pick(design.layer).name,
      }),
    ),
    variables: {
      ...{ chosen: 0, ...byName(design.variable, ({ type }) => ({ number: 0, boolean: false, string: '' })[type]) },
      ...byName(design.array, ({ type, lengths }) => sim.array(sim[type], ...lengths)),
    },
    assets: {
      images: byName(design.sprite, () => 'a.png'),
      tiles: byName(design.tile, () => ({ sprite: 'disc' })),
      layers: byName(design.layer, () => ({})),
    },
    migrations: design.migrations,
  };
  const layers = byName(design.layer, () => Array.from({ length: SIDE }, row));
  const tiles = { size: 8, columns: SIDE, rows: SIDE, palette: design.tile.map(({ name }) => name), layers };
  return sandboxWithArt(parts, { scene: { world: { width: 900 + random.below(99), height: 700 }, tiles } });
}

function play(game, design, random) {
  const handles = [0];
  const anyNumber = () => random.pick([0, 1, 100, -3, 200, 70_000, 0.5, 0.1]);
  for (let round = 0; round < 3; round++) {
    const { world, variables } = game.context;
    for (const kind of design.kind) {
      const pool = game.pool(kind);
      for (let left = random.below(4); left > 0; left--) {
        const values = Object.fromEntries(kind.fields.map(({ name }) => [name, anyNumber()]));
        const entity = pool.add({ ...values, x: random.below(800), friend: random.pick(handles) });
        if (random.chance(0.5)) entity.show(random.pick(design.sprite).name);
        handles.push(entity.handle);
      }
      if (random.chance(0.4)) pool.destroy(random.below(pool.count));
    }
    variables.chosen = random.pick(handles);
    for (const { name, type } of design.variable)
      variables[name] = { number: anyNumber(), boolean: true, string: `é${round}` }[type];
    for (const { name } of design.array) variables[name].set(Array.from(variables[name], anyNumber));
    world.tiles.set(
      random.pick(design.layer).name,
      random.below(SIDE),
      random.below(SIDE),
      random.pick(design.tile).name,
    );
    game.step();
  }
}

/** All that a player has, as facts that are named by ids. */
function factsOf(game, design) {
  const { world, variables } = game.context;
  const idOf = (sort, name) => design[sort].find((each) => each.name === name)?.id;
  const facts = new Map([
    ['width', world.width],
    ['chosen', variables.chosen],
  ]);
  for (const kind of design.kind) {
    const pool = game.pool(kind);
    for (const { id: handle, x, friend, ...values } of game.entities(kind.name)) {
      const entity = `${kind.id} ${handle}`;
      facts.set(`${entity} stands`, [x, friend, pool.get(handle).x]);
      for (const { id, name } of kind.fields) facts.set(`${id} ${entity}`, values[name]);
      const sprite = idOf('sprite', pool.get(handle).showing);
      if (sprite) facts.set(`${sprite} ${entity} shows`, true);
    }
  }
  for (const { id, name } of design.variable) facts.set(`${id}`, variables[name]);
  for (const { id, name, lengths } of design.array) facts.set(`${id}`, [[...lengths], ...variables[name]]);
  // A layer that is new has no tiles in the scene as it was.
  for (const layer of design.layer.filter(({ name }) => world.tiles.data.layers.some((each) => each.name === name))) {
    for (let cell = 0; cell < SIDE * SIDE; cell++) {
      const tile = idOf('tile', world.tiles.at(layer.name, cell % SIDE, Math.floor(cell / SIDE)));
      facts.set(`${layer.id} ${tile ?? 'empty'} at_${cell}`, true);
    }
  }
  return facts;
}

/** Makes one change. With `tells`, it also adds the migration that the change needs. Returns the id of anything that it drops. */
function change(design, make, random, tells) {
  const sort = random.pick(['field', 'kind', 'variable', 'array', 'sprite', 'tile', 'layer', 'scene']);
  if (sort === 'scene') return void design.sceneSeed++;
  const kind = random.pick(design.kind);
  const list = sort === 'field' ? kind.fields : design[sort];
  const [thing, action] = [random.pick(list), random.pick(['add', 'reorder', 'rename', 'remove', 'reshape'])];
  const subject =
    sort === 'field' ? { kind: kind.name, field: thing.name } : { [sort === 'array' ? 'variable' : sort]: thing.name };
  const tell = (fate) => tells && design.migrations.push({ ...subject, ...fate });
  if (action === 'add') list.splice(random.below(list.length + 1), 0, make[sort]());
  if (action === 'reorder') list.reverse();
  if (action === 'rename') tell({ renamed: (thing.name += 'x') });
  if (action === 'remove' && list.length > 1) {
    list.splice(list.indexOf(thing), 1);
    return tell({ dropped: true }) ? thing.id : undefined;
  }
  if (action !== 'reshape' || !thing.type) return undefined;
  if (sort === 'variable') thing.type = random.pick(['number', 'boolean', 'string']);
  else if (sort === 'array' && random.chance(0.5)) thing.lengths = random.pick([thing.lengths.toReversed(), [5, 5]]);
  else thing.type = random.pick(TYPES);
  return tell({ dropped: true }) ? thing.id : undefined;
}

test.each([
  { tells: false, outcomes: ['refused', 'whole'] },
  { tells: true, outcomes: ['whole'] },
])('with migrations: $tells, a save of a game that changed at random is $outcomes', async ({ tells, outcomes }) => {
  const seen = new Set();
  for (let seed = 0; seed < 250; seed++) {
    const random = new Random(seed);
    const { design, make } = designGame(random);
    const old = await start(design);
    play(old, design, random);
    const [text, facts] = [old.save(), factsOf(old, design)];
    const dropped = Array.from({ length: 1 + random.below(4) }, () => String(change(design, make, random, tells)));

    const game = (await start(design)).step();
    const hash = game.hash();
    try {
      game.load(text);
    } catch (error) {
      expect([seed, error.message, game.hash()]).toEqual([
        seed,
        expect.stringMatching(/can't be resumed: the \w+ "\w/),
        hash,
      ]);
      seen.add('refused');
      continue;
    }
    const kept = [...facts].filter(([name]) => !name.split(' ').some((id) => dropped.includes(id)));
    const now = factsOf(game, design);
    expect([seed, kept.map(([name]) => [name, now.get(name)])]).toEqual([seed, kept]);
    expect(factsOf(game.load(game.save()), design)).toEqual(now);
    seen.add('whole');
  }
  expect([...seen].sort()).toEqual(outcomes);
});
