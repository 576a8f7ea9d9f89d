import { describe, expect, test } from 'vitest';
import { InputType, Frame, withHead } from '../../../engine/wire/frames.ts';
import { Runner, tag } from '../../fixtures/tag.js';
import { seeded } from '../../network.js';
import { files, hashesOf, looks, newNetwork, roomOf, startTag } from './rooms-of-tag.js';

const FAR = { roundTrip: 150, jitter: 30 };
const expectOneHash = async (net, machines) => expect(new Set(await hashesOf(net, machines)).size).toBe(1);
const statuses = async (machine) => (await machine.look()).room.members.map(({ status }) => status);
const numbers = async (machine) => (await machine.look()).players.map(({ number }) => number);

/** Gives the function that says for how long a machine has at most stood still since. */
function watchStalls(net, machine) {
  let [last, longest] = [net.now, 0];
  machine.onTick = () => ([last, longest] = [net.now, Math.max(longest, net.now - last)]);
  return () => Math.max(longest, net.now - last);
}

test('a guest joins in mid-game, each input reaches both, and either one has the whole match as its replay', async () => {
  const net = newNetwork();
  const host = await net.machine(tag, files, FAR);
  host.hold('KeyA');
  await net.pass(2000);
  const { room } = await net.settle(host.enter());
  await net.pass(2000);
  const guest = await net.machine(tag, files, { ...FAR, seed: 9 });
  await net.settle(guest.enter({ room }, { name: ' Bo\u202e\n ' }));
  guest.hold('StickLeft', 0.5);
  guest.point(5, 77.25);
  guest.send('drop', { at: { x: 1, y: 2 } });
  await net.pass(3000);
  const seen = await looks([host, guest]);
  expect(seen.map(({ player, hud }) => [player, hud.name, hud.drops])).toEqual([
    [0, 'Player 1', [0, 1, 0, 0]],
    [1, 'Bo', [0, 1, 0, 0]],
  ]);
  expect(host.service.entities('runner')).toMatchObject([{ seat: 0 }, { seat: 1, vx: -30, y: 77.25 }]);
  const [hash, other] = await hashesOf(net, [host, guest]);
  expect(other).toBe(hash);
  for (const { service } of [host, guest]) {
    const again = startTag().openReplay(await service.replay());
    expect([again.context.tick, again.step(again.end).hash(), again.difference]).toEqual([0, hash, undefined]);
  }
});

test('after a fault has ended the room, mended code goes on with each as their own player, alone', async () => {
  const { net, machines } = await roomOf([{}, {}]);
  for (const machine of machines)
    machine.onTick = ({ tick }) => {
      if (tick === 200) throw new Error('boom');
    };
  await net.pass(4000);
  for (const [number, { service }] of machines.entries()) {
    const heir = await net.machine(tag, files);
    await net.settle(heir.service.takeOver(await net.settle(service.handOver(true, []))));
    await net.settle(heir.service.step(2));
    expect([(await heir.look()).player, await numbers(heir)]).toEqual([number, [number]]);
  }
});

test("a guest's saved game resumes as that guest", async () => {
  const { machines } = await roomOf([{}, {}]);
  const saves = await Promise.all(machines.map(({ service }) => service.save()));
  expect(saves.map((save) => startTag().load(save).snapshot().player)).toEqual([0, 1]);
});

test.each(Array.from({ length: 10 }, (_, seed) => seed + 1))(
  'through stalls, cuts, reloads, joins and leaves, all end on one hash (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const pathOf = () => ({ roundTrip: random() * 300, jitter: random() * 80 });
    const { net, machines, room } = await roomOf([pathOf(), pathOf()], newNetwork({ seed }));
    const enter = async (ticket) => {
      const machine = await net.machine(tag, files, { ...pathOf(), seed: Math.floor(random() * 99) });
      machine.entered = machine.enter(ticket);
      machines.push(machine);
    };
    const drop = (machine) => machines.splice(machines.indexOf(machine), 1);
    const mishaps = [
      ({ path }) => (path.stalledUntil = net.now + random() * 4000),
      ({ path }) => ((path.isDown = true), net.at(net.now + random() * 14_000, () => (path.isDown = false))),
      (machine) => (machine.busyUntil = net.now + random() * 13_000),
      (machine) => ((machine.tickCost = 25), net.at(net.now + 4000, () => (machine.tickCost = 0))),
      (machine) => machine.ticket && !machine.path.isDown && (machine.quit(), drop(machine), enter(machine.ticket)),
      (machine) =>
        machines.length > 2 && !machine.path.isDown && (machine.service.leaveRoom(), machine.quit(), drop(machine)),
      () => machines.length < 3 && enter({ room }),
    ];
    for (let moment = 0; moment < 400; moment++) {
      const machine = machines[Math.floor(random() * machines.length)];
      // A first attempt to enter is not repeated, so the network spares it.
      if (!machine.ticket) await net.settle(machine.entered);
      machine.hold(random() < 0.5 ? 'KeyA' : 'KeyD', Math.round(random()));
      machine.point(random() * 800, random() * 600);
      if (random() < 0.2) machine.send('drop', { at: { x: random(), y: random() } });
      if (random() < 0.05) Promise.resolve(machine.service.patch('speed', Math.round(random() * 600))).catch(() => {});
      if (random() < 0.06) await mishaps[Math.floor(random() * mishaps.length)](machine);
      await net.pass(random() * 300);
    }
    await net.pass(60_000);
    const seen = await looks(machines);
    expect(seen.map(({ room }) => [room.phase, room.hasDiffered, room.news?.text])).toEqual(
      machines.map(() => ['playing', undefined, undefined]),
    );
    expect(await numbers(machines[0])).toEqual(seen.map(({ player }) => player).sort());
    expect(seen[0].tick).toBeGreaterThan(3600);
    await expectOneHash(net, machines);
  },
);

test('at a round trip of 150 ms with jitter, ticks are even, and a press takes at most that and three ticks', async () => {
  const { net, machines } = await roomOf([FAR, FAR]);
  const [, guest] = machines;
  await net.pass(3000);
  const [gaps, delays] = [[], []];
  let [last, pressedAt] = [net.now];
  guest.onTick = ({ players }) => {
    gaps.push(net.now - last);
    last = net.now;
    if (players.at(1).input.pressed('left')) delays.push(net.now - pressedAt);
  };
  for (let press = 0; press < 150; press++) {
    pressedAt = net.now;
    guest.hold('KeyA');
    guest.hold('KeyA', 0);
    await net.pass(403);
  }
  expect(delays).toHaveLength(150);
  const mean = delays.reduce((sum, delay) => sum + delay) / 150;
  expect(mean).toBeLessThan(200);
  expect((await guest.look()).room.delay).toBeCloseTo(mean, -1.5);
  expect(gaps.filter((gap) => gap > 25).length / gaps.length).toBeLessThan(0.01);

  Object.assign(guest.path, { roundTrip: 20, jitter: 2 });
  await net.pass(12_000);
  expect((await guest.look()).room.delay).toBeLessThan(45);
});

describe('one peer never holds up the others', () => {
  test('not when it is frozen: it is shown as lagging, lets go of its keys, and comes back to its seat', async () => {
    const { net, machines } = await roomOf([FAR, FAR, FAR]);
    const [host, second, third] = machines;
    const stall = watchStalls(net, third);
    host.hold('KeyD');
    await net.pass(500);
    host.busyUntil = net.now + 20_000;
    await net.pass(2500);
    expect(await statuses(second)).toEqual(['lagging', 'here', 'here']);
    await net.pass(10_000);
    expect([await statuses(second), (await second.look()).room.host]).toEqual([['away', 'here', 'here'], 0]);
    expect(second.service.entities('runner')[0].vx).toBe(0);
    await net.pass(12_000);
    expect([await statuses(second), (await host.look()).player]).toEqual([['here', 'here', 'here'], 0]);
    expect(second.service.entities('runner')[0].vx).toBe(60);
    expect(stall()).toBeLessThan(50);
    await expectOneHash(net, machines);
  });

  test('not when it is too slow: it takes checkpoints to catch up, and in the end leaves and says why', async () => {
    const { net, machines } = await roomOf([{}, {}]);
    const stall = watchStalls(net, machines[0]);
    machines[1].tickCost = 100;
    await net.pass(90_000);
    expect((await machines[1].look()).room).toMatchObject({
      phase: 'ended',
      news: { text: expect.stringContaining('too slow') },
    });
    expect([await numbers(machines[0]), await numbers(machines[1]), stall() < 50]).toEqual([[0], [1], true]);
  });

  test('not when it is hidden, for it plays on', async () => {
    const { net, machines } = await roomOf([{}, {}]);
    machines[0].service.setHidden(true);
    await net.pass(5000);
    const [hidden, shown] = await looks(machines);
    expect([Math.abs(hidden.tick - shown.tick) < 2, shown.tick > 300]).toEqual([true, true]);
  });
});

test('a game that is too heavy for everyone slows down, and nobody falls behind', async () => {
  const { net, machines } = await roomOf([FAR, FAR]);
  const [{ tick: before }] = await looks(machines);
  for (const machine of machines) machine.tickCost = 40;
  await net.pass(60_000);
  expect((await machines[0].look()).tick - before).toBeCloseTo(1500, -2);
  expect(await statuses(machines[0])).toEqual(['here', 'here']);
});

test('in such a game, the others give way until one who fell behind has caught up', async () => {
  const { net, machines } = await roomOf([FAR, FAR]);
  for (const machine of machines) machine.tickCost = 40;
  const stall = watchStalls(net, machines[0]);
  machines[1].busyUntil = net.now + 8000;
  await net.pass(8000);
  expect(await statuses(machines[0])).toEqual(['here', 'lagging']);
  await net.pass(15_000);
  expect([await statuses(machines[0]), stall() < 150]).toEqual([['here', 'here'], true]);
});

test('the game outlives its host, whose place and tuning go to another, and an absent player leaves after 30 s', async () => {
  const { net, machines, room } = await roomOf([{}, {}, {}]);
  const [host, second, third] = machines;
  await expect(second.service.patch('speed', 5)).rejects.toThrow('only the host can tune');
  await net.settle(host.service.patch('speed', 7));
  host.quit();
  await net.pass(29_000);
  expect(await numbers(third)).toEqual([0, 1, 2]);
  await net.pass(2000);
  expect(await numbers(third)).toEqual([1, 2]);
  const late = await net.machine(tag, files, { set: ['speed=1'] });
  await net.settle(late.enter({ room }));
  late.hold('KeyD');
  await net.pass(200);
  expect(third.service.entities('runner').at(-1)).toMatchObject({ seat: 3, vx: 7 });
  await net.settle(second.service.patch('speed', 9));
  await net.pass(200);
  expect(late.service.entities('runner').at(-1).vx).toBe(9);
  await expectOneHash(net, [second, third, late]);
});

test('when all lose the connection at once, the match goes on from the first who is back', async () => {
  const { net, machines } = await roomOf([FAR, FAR]);
  machines[1].send('drop', { at: { x: 0, y: 0 } });
  await net.pass(1000);
  for (const { path } of machines) path.isDown = true;
  await net.pass(15_000);
  expect((await machines[0].look()).room.phase).toBe('reconnecting');
  for (const { path } of machines.toReversed()) {
    path.isDown = false;
    await net.pass(9000);
  }
  expect((await machines[0].look()).hud.drops).toEqual([0, 1, 0, 0]);
  await expectOneHash(net, machines);
});

test('a copy of a tab is a new player, and a wrong secret takes no seat', async () => {
  const { net, machines, room } = await roomOf([{}, {}]);
  const [copy, guesser] = [await net.machine(tag, files), await net.machine(tag, files)];
  await net.settle(copy.enter(machines[0].ticket));
  machines[1].quit();
  await net.settle(guesser.enter({ room, secret: 'A'.repeat(22) }, { heir: {} }));
  expect((await looks([machines[0], copy, guesser])).map(({ player }) => player)).toEqual([0, 2, 3]);
  await net.settle((await net.machine(tag, files)).enter(machines[1].ticket));
  await expect(net.settle((await net.machine(tag, files)).enter({ room }))).rejects.toThrow(
    'The room is full: this game takes 4',
  );
});

test('a difference is named by its tick, kind and field on every screen, mended, and kept as replays', async () => {
  const { net, machines } = await roomOf([FAR, FAR]);
  const [host, guest] = machines;
  guest.onTick = ({ tick, world }) => tick === 250 && world.pool(Runner).columns.x[0]++;
  await net.pass(8000);
  for (const { room } of await looks(machines))
    expect(room).toMatchObject({
      hasDiffered: true,
      news: { text: 'The game of Player 2 differed in tick 300: runner.x. It was mended.' },
    });
  await expectOneHash(net, machines);
  const play = (text) => ((game) => game.step(game.end).difference)(startTag().openReplay(text));
  const { match, unmended } = guest.service.roomReplays();
  expect([match, unmended, host.service.roomReplays().match].map(play)).toEqual([
    undefined,
    'tick 300: runner.x',
    undefined,
  ]);
});

test('a game that differs again and again leaves the room, and says why', async () => {
  const { net, machines } = await roomOf([{}, {}]);
  machines[1].onTick = ({ world }) => world.pool(Runner).columns.x[0]++;
  await net.pass(15_000);
  expect((await machines[1].look()).room).toMatchObject({
    phase: 'ended',
    news: { text: expect.stringContaining('keeps coming out differently') },
  });
});

test.each([
  ['another game', { ...tag, name: 'other' }, files, {}],
  ["another build of the game's code", { ...tag, hud: () => 1 }, files, {}],
  ["another build of the game's code", tag, files, { file: 'worker-2.js' }],
  ['scenes differ', tag, { ...files, scenes: new Map([...files.scenes, ['more', files.scenes.get('inline')]]) }, {}],
  ['art or maps differ', tag, { ...files, manifest: { ...files.manifest, notes: ['other'] } }, {}],
])('joining is refused for %s, and the game goes on alone', async (reason, game, own, options) => {
  const { net, machines, room } = await roomOf([{}]);
  const guest = await net.machine(game, own, options);
  await expect(net.settle(guest.enter({ room }))).rejects.toThrow(reason);
  await net.pass(1000);
  expect([(await guest.look()).tick > 50, await numbers(machines[0])]).toEqual([true, [0]]);
});

test('when every page has reloaded its code, the room goes on with the new build', async () => {
  const { net, machines } = await roomOf([{}, {}]);
  const heirs = [];
  for (const old of machines) {
    old.quit();
    const heir = await net.machine({ ...tag, hud: () => 1 }, files);
    heirs.push(Object.assign(heir, { entered: heir.enter(old.ticket, { heir: {} }) }));
    await net.pass(600);
  }
  await net.settle(Promise.all(heirs.map(({ entered }) => entered)));
  await expectOneHash(net, heirs);
});

test('with no relay, or with a wrong link, entering says so', async () => {
  const net = newNetwork();
  await expect(net.settle((await net.machine(tag, files, { isDown: true })).enter())).rejects.toThrow(
    'No relay answers at ws://relay.',
  );
  await expect(net.settle((await net.machine(tag, files)).enter({ room: 'AAAA-AAAA-AAAA' }))).rejects.toThrow(
    'closed, or the code is old or wrong',
  );
});

test('rewinding, editing and restarting are off in a room and say so, and are back after leaving it', async () => {
  const { net, machines } = await roomOf([{}, {}]);
  const [, { service }] = machines;
  await expect(service.seek(1)).rejects.toThrow('Rewinding is off in a room');
  await expect(service.edit({ type: 'edit', action: 'destroy', handle: 1 })).rejects.toThrow(
    'Editing is off in a room',
  );
  await expect(service.restart()).rejects.toThrow('Restarting is off in a room');
  service.leaveRoom();
  machines[1].hold('KeyD');
  await net.pass(500);
  expect([await numbers(machines[0]), service.entities('runner')]).toMatchObject([[0], [{ seat: 1, vx: 60 }]]);
  await net.settle(service.seek(1));
  expect(await numbers(machines[1])).toEqual([0]);
});

describe('from a peer that means harm', () => {
  const command = (...values) => withHead([Frame.input, InputType.command], Buffer.from(JSON.stringify(values)));

  test('payloads of another shape and input events of any bytes are dropped by all alike', async () => {
    const { net, machines } = await roomOf([{}, {}, {}]);
    const [line] = machines[2].lines;
    const payloads = [
      null,
      5,
      {},
      { at: null },
      { at: { x: 'a', y: 0 } },
      { at: { x: 1e300, y: 0 } },
      { at: { x: 0, y: 0 }, over: 1e9 },
    ];
    for (const payload of payloads) line.send(command('drop', payload));
    for (const name of ['constructor', '__proto__', 'none', 7]) line.send(command(name));
    const random = seeded(5);
    for (let count = 0; count < 600; count++)
      line.send(
        Uint8Array.from([Frame.input, count % 3, ...Array.from({ length: random() * 12 }, () => random() ** 4 * 256)]),
      );
    await net.pass(1000);
    for (const { fault, hud, room } of await looks(machines))
      expect([fault, hud.drops, room.phase]).toEqual([undefined, [0, 0, 0, 0], 'playing']);
    await expectOneHash(net, machines);
  });

  test("a command that breaks its tick is left out whole, another's in that tick stays, and the fifth costs the seat", async () => {
    const { net, machines } = await roomOf([{}, {}, {}]);
    const [host, honest, rogue] = machines;
    for (const over of [-1, 0, 0, -1]) {
      rogue.send('drop', { at: { x: 0, y: 0 }, over });
      honest.send('drop', { at: { x: 0, y: 0 } });
      await net.pass(700);
    }
    const { hud, room } = await host.look();
    expect([hud.drops, room.news.text]).toEqual([
      [0, 4, 0, 0],
      expect.stringMatching(/^A command from Player 3 was left out: .*no such crumb/),
    ]);
    rogue.send('drop', { at: { x: 0, y: 0 }, over: 0 });
    await net.pass(700);
    expect([await numbers(honest), (await rogue.look()).room.news.text]).toEqual([
      [0, 1],
      'The host removed you from the room.',
    ]);
    const [hash, other] = await hashesOf(net, [host, honest]);
    const again = startTag().openReplay(await host.service.replay());
    expect([other, again.step(again.end).hash()]).toEqual([hash, hash]);
  });

  test('one who was removed stays out, while those with a seat come back by the old link, and others by the new', async () => {
    const { net, machines, room } = await roomOf([{}, {}, {}]);
    const [host, away, rogue] = machines;
    const another = () => net.machine(tag, files);
    away.quit();
    await net.pass(100);
    host.service.removeMember(2);
    await net.pass(500);
    for (const ticket of [rogue.ticket, { room }])
      await expect(net.settle((await another()).enter(ticket))).rejects.toThrow('the code is old or wrong');
    const { ticket } = (await host.look()).room;
    const [back, invited] = [await another(), await another()];
    expect(await net.settle(back.enter(away.ticket))).toEqual({ ...away.ticket, room: ticket.room });
    await net.settle(invited.enter({ room: ticket.room }));
    expect((await looks([back, invited])).map(({ player }) => player)).toEqual([1, 2]);
    await expectOneHash(net, [host, back, invited]);
  });

  test('a checkpoint with any byte changed is refused, and the own game goes on', async () => {
    const { net, room } = await roomOf([{}]);
    const random = seeded(3);
    for (let attempt = 0; attempt < 25; attempt++) {
      const tamper = (data) => {
        if (data[0] !== Frame.piece) return data;
        const at = 5 + Math.floor(attempt < 4 ? attempt : random() * (data.length - 10));
        return data.map((byte, index) => (index === at ? byte ^ 0x55 : byte));
      };
      const guest = await net.machine(tag, files, { tamper });
      const entering = guest.enter({ room });
      entering.catch(() => {});
      await net.pass(300);
      expect((await guest.look()).room.phase).not.toBe('playing');
      guest.service.leaveRoom();
      await expect(entering).rejects.toThrow(/cannot be used|was left/);
      await net.pass(100);
      expect(await guest.look()).toMatchObject({ fault: undefined, player: 0, running: true });
    }
  });
});

test('a command that the others would drop is not sent, and its sender is told', async () => {
  const { machines } = await roomOf([{}]);
  machines[0].send('drop', { at: { x: 0 } });
  expect((await machines[0].look()).room.news.text).toBe(
    'Not sent: command "drop": its payload.at.y must be a number within ±10,000,000, not nothing.',
  );
});

test('a `hud` that fails for what a peer sent stops nobody, is told once, and is back when it works again', async () => {
  const net = newNetwork();
  const fragile = {
    ...tag,
    hud: ({ variables }) => (variables.drops[1] === 1 ? null.text : 'well'),
    focus: ({ variables, player }) => variables.runners[player.number],
  };
  const machines = [await net.machine(fragile, files), await net.machine(fragile, files)];
  const { room } = await net.settle(machines[0].enter());
  await net.settle(machines[1].enter({ room }));
  await net.pass(500);
  const [{ players }] = await looks(machines);
  expect(new Set([0, ...players.map(({ focus }) => focus)]).size).toBe(3);
  const news = { count: 1, text: expect.stringMatching(/can't be shown: .*hud failed/) };
  for (const hud of [undefined, 'well']) {
    machines[1].send('drop', { at: { x: 0, y: 0 } });
    for (let look = 0; look < 3; look++) {
      await net.pass(500);
      for (const seen of await looks(machines))
        expect(seen).toMatchObject({ hud, players, fault: undefined, running: true, room: { phase: 'playing', news } });
    }
  }
  await expectOneHash(net, machines);
});
