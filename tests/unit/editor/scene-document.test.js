import { readFileSync } from 'node:fs';
import { loadGame } from 'emberfield/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { History } from '../../../editor/documents/history.ts';
import { withValue } from '../../../editor/documents/json-values.ts';
import { OutlineRows } from '../../../editor/panels/outline-rows.ts';
import { copyText, readCopied } from '../../../editor/scene/clipboard.ts';
import { flagGroups, flagItems } from '../../../editor/scene/item-flags.ts';
import { deletePrefab, flattened, makePrefab } from '../../../editor/scene/prefabs.ts';
import { SceneDocument } from '../../../editor/scene/scene-document.ts';
import { SpatialIndex } from '../../../editor/scene/spatial-index.ts';
import { EMPTY_SCENE, SceneText } from '../../../engine/formats/scene-text.ts';
import arena from '../../../games/arena/game.ts';

const { vocabulary } = (await loadGame(arena, 'games/arena'))().runner.simulation.library;

const TYPED = `// My level.
{
  "format": "emberfield-scene", "version": 1,
  "author": { "name": "me" }, // stays
  "config": {
    // calm
    "calmTime": 1.0,
    "hit.heal": 2 /* two */,
  },
  "prefabs": { "big": { "kind": "fighter", "radius": 60 } },
  "entities": [
    // The player.
    { "id": "me", "kind": "fighter", "x": 1e2, "y": 360, "human": 1, "note": "hi, [there]" }, // first
    {"id":"a","prefab":"big","x":5,"y":6}, { "id": "b", /* odd */ "kind": "fireball", "y": 1 },

    // Far side
    {
      "id": "c",
      "kind": "fighter" // last key
    } // no comma
  ],
  "spawners": [ /* none yet */ ]
}
`;
const SOURCES = [
  TYPED,
  `\uFEFF${TYPED.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`,
  EMPTY_SCENE,
  '{"format":"emberfield-scene","version":1,"entities":[{"id":"z","kind":"fighter"}]}',
  readFileSync('games/arena/scenes/brawl.scene.json', 'utf8'),
];

function open(text = TYPED) {
  const history = new History();
  return { history, document: new SceneDocument({ path: 'a.scene.json', text }, vocabulary, history) };
}

const changedLines = (before, after) =>
  [before, after].map((text, side) =>
    text.split('\n').filter((line) => ![after, before][side].split('\n').includes(line)),
  );

const EDITS = {
  move: (document, slots, n) => document.update('', slots.entities, (data) => ({ ...data, x: n / 4, y: -n })),
  revert: (document, slots) =>
    document.update('', slots.entities, (data) => withValue(withValue(data, ['y'], undefined), ['x'], undefined)),
  add: (document, _, n) => document.add('', Array(n % 4).fill({ list: 'entities', data: { kind: 'fighter', x: n } })),
  spawner: (document, _, n) => document.add('', [{ list: 'spawners', data: { kind: 'fireball', count: n } }]),
  remove: (document, slots) => document.remove(slots.all),
  rename: (document, slots, n) =>
    slots.all.length && document.indexOf(`n "${n}"`) === undefined && document.rename(slots.all[0], `n "${n}"`),
  hide: (document, slots, n) => flagItems(document, slots.all, 'hidden', n % 2 === 0),
  lock: (document, _, n) => flagGroups(document, ['fighter'], 'locked', n % 2 === 0),
  config: (document, _, n) =>
    document.setSetting(['config', ['calmTime', 'hit.heal', 'hit.damage'][n % 3]], n % 2 ? undefined : n % 9),
  emitter: (document, _, n) => document.setSetting(['emitters', 'sparks', 'count'], n % 3 ? [1, n] : undefined),
  prefab: (document, slots, n) =>
    slots.entities.length &&
    !document.scene.prefabs.has(`p${n}`) &&
    makePrefab(document, slots.entities.slice(0, 1), `p${n}`, ['radius', 'human']),
  unprefab: (document) => document.scene.prefabs.size && deletePrefab(document, [...document.scene.prefabs.keys()][0]),
  paste(document, slots) {
    const { items, settings } = readCopied(
      document,
      copyText(
        document,
        slots.all.map((slot) => document.items[slot]),
      ),
      vocabulary,
    );
    document.add('', items, { settings });
  },
};

test('random edits always save as what was edited, keep comments, and undoing all restores the exact bytes', () => {
  const edit = fc.tuple(
    fc.constantFrom(...Object.keys(EDITS), 'undo', 'redo'),
    fc.array(fc.nat(), { maxLength: 3 }),
    fc.nat(999),
  );
  const run = (source, edits) => {
    const { document, history } = open(source);
    const outline = new OutlineRows(document, new Map([['all', ['fighter', 'fireball']]]));
    document.onEdit.add((...change) => outline.follow(...change));
    for (const [name, picks, n] of edits) {
      const living = [...document.items.keys()].filter((slot) => document.items[slot]);
      const all = living.length > 0 ? [...new Set(picks.map((pick) => living[pick % living.length]))] : [];
      if (name in EDITS)
        EDITS[name](document, { all, entities: all.filter((slot) => document.items[slot].list === 'entities') }, n);
      else history[name]();

      const text = document.text();
      const saved = new SceneText(open(text).document.source);
      const byList = (items) => items.filter(Boolean).sort((a, b) => a.list.localeCompare(b.list));
      expect(JSON.parse(JSON.stringify([saved.settings, byList(saved.items)]))).toEqual(
        JSON.parse(JSON.stringify([document.settings, byList(document.items)])),
      );
      for (const kept of [
        '// My level.',
        '"name": "me"',
        '// stays',
        '// The player.',
        '// Far side',
        '/* none yet */',
      ])
        expect(text.includes(kept)).toBe(source.includes(kept));
      expect(outline.slice(0, 999)).toEqual(
        new OutlineRows(document, new Map([['all', ['fighter', 'fireball']]])).slice(0, 999),
      );
    }
    const edited = document.text();
    let steps = 0;
    for (; history.nextUndo; steps++) history.undo();
    expect([document.text(), document.isChanged]).toEqual([source, false]);
    while (steps-- > 0) history.redo();
    expect(document.text()).toBe(edited);
  };
  fc.assert(fc.property(fc.constantFrom(...SOURCES), fc.array(edit, { maxLength: 25, size: 'max' }), run), {
    seed: 5,
    numRuns: 400,
  });
});

test('moving one entity changes one line, and only its numbers', () => {
  const { document } = open();
  document.update('', [document.indexOf('me')], (data) => ({ ...data, y: 12.5 }));
  expect(document.text()).toBe(TYPED.replace('"y": 360', '"y": 12.5'));
});

test('a new scene is written with one entity a line, in a fixed order of keys', () => {
  const { document } = open(EMPTY_SCENE);
  document.add(
    '',
    [1, 2].map((x) => ({ list: 'entities', data: { kind: 'fighter', x, y: 3 } })),
  );
  document.setSetting(['config', 'calmTime'], 2);
  const before = document.text();
  expect(before).toBe(`{
  "format": "emberfield-scene",
  "version": 1,
  "config": {
    "calmTime": 2
  },
  "entities": [
    { "id": "fighter-1", "kind": "fighter", "x": 1, "y": 3 },
    { "id": "fighter-2", "kind": "fighter", "x": 2, "y": 3 }
  ]
}
`);
  document.remove([0]);
  expect(changedLines(before, document.text())).toEqual([
    ['    { "id": "fighter-1", "kind": "fighter", "x": 1, "y": 3 },'],
    [],
  ]);
});

test('a setting that is not valid, or an id that is taken, is refused and changes nothing', () => {
  const { document, history } = open();
  expect(() => document.setSetting(['world'], { width: 0, height: 5 })).toThrow(/^width must be at least 1, not 0.$/);
  expect(() => document.rename(0, ' a ')).toThrow('The id "a" is taken.');
  expect([document.text(), history.nextUndo]).toEqual([TYPED, undefined]);
});

test('a prefab takes what its entities share, and a paste into a scene with another of that name looks the same', () => {
  const { document } = open();
  const slots = document.add(
    '',
    [1, 2].map((x) => ({ list: 'entities', data: { prefab: 'big', x, tint: '#ff0000', alpha: 1 / x } })),
  );
  makePrefab(document, slots, 'red', ['x', 'radius', 'tint', 'alpha']);
  expect([document.settings.prefabs.red, document.items[slots[1]].data]).toEqual([
    { kind: 'fighter', radius: 60, tint: '#ff0000' },
    { id: 'big-2', prefab: 'red', x: 2, alpha: 0.5 },
  ]);

  const other = open(TYPED.replaceAll('big', 'red').replace('60', '20')).document;
  const { items, settings } = readCopied(other, copyText(document, [document.items[slots[1]]]), vocabulary);
  const [pasted] = other.add('', items, { settings });
  expect(flattened(other, other.items[pasted].data)).toMatchObject({ radius: 60, tint: '#ff0000', alpha: 0.5 });
  expect(other.settings.prefabs.red.radius).toBe(20);
  expect(() => readCopied(other, 'hello', vocabulary)).toThrow('the clipboard:1:1: this is not JSON.');
});

test('the index finds all that reaches into a box, as things of any size move and go', () => {
  const coordinate = fc.integer({ min: -3000, max: 3000 });
  const change = fc.tuple(fc.nat(30), fc.option(fc.tuple(coordinate, coordinate, fc.constantFrom(0, 3, 40, 900))));
  const run = (changes, left, top, side) => {
    const [index, model] = [new SpatialIndex(), new Map()];
    for (const [slot, thing] of changes) {
      if (thing) index.set(slot, ...model.set(slot, thing).get(slot));
      else if (model.delete(slot)) index.delete(slot);
    }
    const found = [...index.near({ left, top, right: left + side, bottom: top + side })];
    const reaching = [...model].filter(
      ([, [x, y, reach]]) =>
        x + reach >= left && x - reach <= left + side && y + reach >= top && y - reach <= top + side,
    );
    expect(found).toEqual(expect.arrayContaining(reaching.map(([slot]) => slot)));
    expect(found.filter((slot, at) => !model.has(slot) || found.indexOf(slot) < at)).toEqual([]);
  };
  fc.assert(
    fc.property(
      fc.array(change, { maxLength: 80, size: 'max' }),
      coordinate,
      coordinate,
      fc.constantFrom(0, 10, 500, 5000),
      run,
    ),
    { seed: 6, numRuns: 500 },
  );
});
