import { arcadeActions, arcadeStates, defineKind, eachRange, lookOf, u8 } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { tag } from '../../fixtures/tag.js';
import { seeded } from '../../network.js';
import { startTag } from '../room/rooms-of-tag.js';
import { sandbox } from './sandbox.js';

const numbers = (seats) => seats.map(({ number }) => number);

test("each player's actions and pointer are their own, and `input` has everyone's", async () => {
  const seen = [];
  const look = ({ players, input }) =>
    seen.push([
      ...players.all.map(({ input: own }) => [own.value('go'), own.pressed('go'), own.pointer.x]),
      [input.value('go'), input.pressed('go')],
    ]);
  const game = await sandbox({ players: 3, actions: { go: ['StickUp'] }, systems: [look] });
  game.hold('StickUp', 0.5).point(1, 0).player(2).join().point(2, 0);
  game.step().player(2).hold('StickUp', 0.25);
  game.step().release('StickUp').step();
  expect(seen).toEqual([
    [
      [0.5, true, 1],
      [0, false, 2],
      [0.5, true],
    ],
    [
      [0.5, false, 1],
      [0.25, true, 2],
      [0.5, true],
    ],
    [
      [0, false, 1],
      [0.25, false, 2],
      [0.25, false],
    ],
  ]);
  expect(() => game.player(3)).toThrow('there is no player 3: "players" is 3');
});

test('who comes or goes in a pause is told when the world runs again, and a restart tells of all', async () => {
  const told = [];
  const hear = ({ players }) =>
    players.joined.length + players.left.length > 0 && told.push([numbers(players.joined), numbers(players.left)]);
  const game = await sandbox(
    { players: 4, actions: arcadeActions, states: arcadeStates({ play: { systems: [hear] } }) },
    { state: 'play' },
  );
  game.player(1).join();
  game.step(2).player(1).press('KeyP');
  game.step().player(1).leave();
  game.player(3).join();
  expect(game.step(3).state).toBe('paused');
  game.press('Space').step(3).context.states.restart('play');
  game.step(3);
  expect(told).toEqual([
    [[0, 1], []],
    [[3], [1]],
    [[0, 3], []],
  ]);
});

test.each([true, false])('a seat that changes hands is left, and then joined (in a pause: %s)', async (pauses) => {
  const told = [];
  const hear = ({ players }) => told.push([players.joined, players.left, players.all].map(numbers));
  const game = await sandbox(
    { players: 2, actions: arcadeActions, states: arcadeStates({ play: { systems: [hear] } }) },
    { state: 'play' },
  );
  game.player(1).join('Ann');
  game.step(2);
  if (pauses) game.press('KeyP').step();
  game.player(1).leave();
  if (pauses) game.step();
  game.player(1).join('Bob');
  if (pauses) expect(game.step().snapshot().players[1].name).toBe('Bob');
  if (pauses) game.load(game.save()).press('Space').step();
  game.step(3);
  expect(told.slice(-3)).toEqual([
    [[], [1], [0]],
    [[1], [], [0, 1]],
    [[], [], [0, 1]],
  ]);
});

test('a key that changed the state is spent for its player, and one who leaves holds nothing', async () => {
  const game = await sandbox({
    players: 2,
    actions: { ...arcadeActions, fire: ['Space'] },
    states: arcadeStates({ play: {} }),
  });
  const { players, input } = game.context;
  game.player(1).hold('Space');
  expect([game.step().state, players.at(1).input.down('fire')]).toEqual(['play', false]);
  game.player(1).release('Space').hold('Space');
  expect(game.step(2).context.input.down('fire')).toBe(true);
  game.runner.timeline.queue({ type: 'leave', player: 1 });
  game.step();
  expect([input.down('fire'), numbers(players.all)]).toEqual([false, [0]]);
});

test('a command knows who sent it, and hud, draw, focus and rings know whom they are for', async () => {
  const Thing = defineKind('thing', { size: 20, fields: { picked: u8 } });
  const drawnFor = [];
  const game = await sandbox(
    {
      players: 2,
      kinds: [Thing],
      looks: [lookOf(Thing, { ring: { field: 'picked', byPlayer: true } })],
      commands: { put: ({ world, player }, at) => world.pool(Thing).add({ ...at, picked: 1 << player.number }) },
      payloads: { put: 'point' },
      hud: ({ player }) => player.name,
      draw: ({ player }) => drawnFor.push(player.number),
      focus: ({ world, player }) => (player.number === 1 ? world.pool(Thing).first().handle : 0),
    },
    { scene: { world: { width: 4000, height: 600 } } },
  );
  game.player(1).join('Bo').send('put', { x: 2100, y: 300 });
  game.step();
  const [first, second] = [0, 1].map((player) => game.snapshot({ player }));
  expect([first, second].map(({ hud, camera, ovals }) => [hud, camera.x, ovals[0].count])).toEqual([
    ['Player 1', 2000, 0],
    ['Bo', 2100, 1],
  ]);
  const { hud, others } = game.snapshot({ others: [{ id: 0, zoom: 1, player: 1 }] });
  expect([hud, others[0].hud, drawnFor]).toEqual(['Player 1', 'Bo', [0, 1, 0, 1]]);
});

test("ranges read each player's input", async () => {
  const Thing = defineKind('thing', { fields: { seat: u8 } });
  const steer = eachRange(Thing, ({ world, players }, first, end) => {
    const { vx, seat } = world.pool(Thing).columns;
    for (let row = first; row < end; row++) vx[row] = players.at(seat[row]).input.value('go');
  });
  const entities = [0, 1].map((seat) => ({ id: `t${seat}`, kind: 'thing', x: 0, y: 0, seat }));
  const game = await sandbox(
    { players: 2, actions: { go: ['KeyA'] }, kinds: [Thing], systems: [steer] },
    { scene: { entities } },
  );
  game.player(1).hold('KeyA');
  expect(
    game
      .step()
      .entities('thing')
      .map(({ vx }) => vx),
  ).toEqual([0, 1]);
});

test('a split screen hears from each of its parts, and counts a sound once', async () => {
  const Thing = defineKind('thing', { size: 20 });
  const game = await sandbox(
    {
      players: 2,
      kinds: [Thing],
      assets: { sounds: { ping: { voices: [] } } },
      commands: { ping: ({ effects }, x) => effects.sound('ping', { x, y: 300 }) },
      payloads: { ping: 'number' },
    },
    { scene: { world: { width: 9000, height: 600 }, camera: { x: 400, y: 300 } } },
  );
  const { handle: follow } = game.pool(Thing).add({ x: 6000, y: 300 });
  const part = { id: 0, zoom: 1, follow, sight: { x: 0, y: 0, width: 400, height: 600 } };
  const heardAt = (x, others) => {
    game.snapshot({ others });
    const { sounds } = game.send('ping', x).step().snapshot({ others });
    return sounds.map(({ count, volume, pan }) => [count, volume, pan]);
  };
  const split = [{ ...part, player: 1 }];
  expect([400, 3000, 6100].map((x) => heardAt(x, split))).toEqual([[[1, 1, 0]], [], [[1, 1, 0.25]]]);
  expect([heardAt(6100, [part]), heardAt(6100, [...split, { ...split[0], id: 1 }])]).toEqual([[], [[1, 1, 0.25]]]);
});

test.each([1, 2, 3, 4])('replays, seeks and saves hold all the players (seed %i)', (seed) => {
  const [game, random, hashes] = [startTag({ seed }), seeded(seed), []];
  const deeds = [
    (player) => player.hold(random() < 0.5 ? 'KeyA' : 'KeyD', Math.round(random())),
    (player) => player.point(random() * 800, random() * 600),
    (player) => player.send('drop', { at: { x: random(), y: 0 } }),
    (player) => (random() < 0.5 ? player.join(`P${Math.floor(random() * 9)}`) : player.leave()),
  ];
  for (let tick = 0; tick < 300; tick++) {
    while (random() < 0.6) deeds[Math.floor(random() * 4)](game.player(Math.floor(random() * 4)));
    hashes[tick + 1] = game.step().hash();
  }
  const resumed = startTag().load(game.save());
  expect([resumed.hash(), resumed.context.players.checkpoint()]).toEqual([
    hashes[300],
    game.context.players.checkpoint(),
  ]);
  const replayed = startTag().openReplay(game.replay());
  expect([replayed.step(300).hash(), replayed.notes]).toEqual([hashes[300], []]);
  for (const tick of [17, 250, 100]) expect(game.seek(tick).hash()).toBe(hashes[tick]);
});

test('after a rewind, what any player held then is let go', () => {
  const game = startTag();
  game.player(2).hold('KeyD');
  game.step(10).player(2).release('KeyD');
  game.step(10).seek(5).press('KeyA').step(2);
  expect(game.entities('runner').map(({ vx }) => vx)).toEqual([0, 0]);
});

test('a game that now takes fewer players names them in a save and a replay', async () => {
  const game = startTag();
  game.player(3).join();
  const fewer = (await loadGame({ ...tag, players: 2 }))();
  expect(() => fewer.load(game.step().save())).toThrow('more players than the 2 that the game takes');
  expect(fewer.openReplay(game.replay()).notes).toEqual(['The game no longer takes so many players.']);
});

test.each([
  [undefined, 1, 'must give its shape in "payloads"'],
  ['boolean', 1, 'its payload must be true or false, not 1.'],
  ['text', 'a'.repeat(201), 'at most 200 characters'],
  ['handle', 0.5, 'must be a handle'],
  [[1, 3], 4, 'a whole number from 1 to 3, not 4'],
  [['oneOf', 'a', 'b'], 'c', 'one of "a", "b", not "c"'],
  [['listOf', 'number'], [1, null], 'its payload[1] must be a number'],
  [{ 'a?': 'point' }, { b: 1 }, 'has "b", which its shape in "payloads" lacks'],
])('a test stops at a payload that a room would drop: %j', async (shape, payload, message) => {
  const game = await sandbox({ players: 2, commands: { act() {} }, payloads: shape ? { act: shape } : {} });
  expect(() => game.send('act', payload).step()).toThrow(message);
});

test.each([0, 9, 1.5])('%d is no number of players', async (players) => {
  await expect(sandbox({ players })).rejects.toThrow('"players" is a whole number from 1 to 8');
});
