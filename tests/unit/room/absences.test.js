// A match outlasts those who are away, and no other game takes its place.
import { expect, test } from 'vitest';
import { tag } from '../../fixtures/tag.js';
import { seeded } from '../../network.js';
import { files, hashesOf, looks, newNetwork, roomOf, startTag } from './rooms-of-tag.js';

const MINUTE = 60_000;
const CRUMB = { at: { x: 0, y: 0 } };
const roomAt = async (machine) => (await machine.look()).room;
const dropsAt = async (machine) => (await machine.look()).hud.drops;
const expectOneHash = async (net, machines) => expect(new Set(await hashesOf(net, machines)).size).toBe(1);

/** A page that is opened with a ticket. `entered` settles once it plays, or is refused. */
async function open(net, ticket, path) {
  const machine = await net.machine(tag, files, { seed: 77, ...path });
  machine.entered = machine.enter(ticket);
  machine.entered.catch(() => {});
  return machine;
}

/** A room whose host has dropped a crumb, by which its match is known. */
async function matchOf(paths) {
  const { net, machines, room } = await roomOf(paths);
  machines[0].send('drop', CRUMB);
  await net.pass(20_000);
  return { net, machines, room };
}

const ABSENCES = {
  offline: (net, { path }, ms) => ((path.isDown = true), net.at(net.now + ms, () => (path.isDown = false))),
  frozen: (net, machine, ms) => (machine.busyUntil = net.now + ms),
};

test.each([
  ['offline', 45],
  ['frozen', 45],
  ['offline', 590],
  ['frozen', 590],
])(
  "a friend who opens the link of a host that is %s for %i s waits, is told for whom, and gets the host's match",
  async (how, seconds) => {
    const {
      net,
      machines: [host],
      room,
    } = await matchOf([{}]);
    const runners = host.service.entities('runner').map(({ id }) => id);
    ABSENCES[how](net, host, seconds * 1000);
    await net.pass(seconds * 1000 - 4000);
    const friend = await open(net, { room });
    await net.pass(2000);
    expect(await roomAt(friend)).toMatchObject({
      phase: 'waiting',
      awaited: [0],
      members: [{ status: 'away' }, { seat: 1 }],
    });
    await net.settle(friend.entered);
    await net.pass(1000);
    expect([await dropsAt(friend), await roomAt(host)]).toMatchObject([[1, 0, 0, 0], { host: 0, replaced: 0 }]);
    expect(friend.service.entities('runner')[0].id).toBe(runners[0]);
    await expectOneHash(net, [host, friend]);
  },
);

test('when both lose the connection and one reloads, that one waits for the other, and neither has left the game', async () => {
  const { net, machines } = await matchOf([{}, {}]);
  const [host, guest] = machines;
  const runners = host.service.entities('runner');
  for (const machine of machines) machine.path.isDown = true;
  await net.pass(45_000);
  host.quit();
  const reloaded = await open(net, host.ticket);
  await net.pass(5000);
  expect(await roomAt(reloaded)).toMatchObject({ phase: 'waiting', awaited: [1] });
  guest.path.isDown = false;
  await net.settle(reloaded.entered);
  expect([await dropsAt(reloaded), (await roomAt(guest)).host]).toEqual([[1, 0, 0, 0], 0]);
  expect(reloaded.service.entities('runner')).toEqual(runners);
});

test('one who was away for minutes waits for the one who played on, rather than take the match back to then', async () => {
  const { net, machines } = await matchOf([{}, {}]);
  const [host, guest] = machines;
  guest.path.isDown = true;
  await net.pass(2 * MINUTE);
  host.send('drop', CRUMB);
  await net.pass(1000);
  host.path.isDown = true;
  await net.pass(15_000);
  guest.path.isDown = false;
  await net.pass(MINUTE);
  expect(await roomAt(guest)).toMatchObject({ phase: 'waiting', awaited: [0] });
  host.path.isDown = false;
  await net.pass(10_000);
  expect(await dropsAt(guest)).toEqual([2, 0, 0, 0]);
});

test('after ten minutes the newcomer is told that nobody is left, and the host who wakes still has its match', async () => {
  const {
    net,
    machines: [host],
    room,
  } = await matchOf([{}]);
  ABSENCES.frozen(net, host, 11 * MINUTE);
  const friend = await open(net, { room });
  await expect(net.settle(friend.entered, 11 * MINUTE)).rejects.toThrow('Nobody who has the game is left');
  await net.pass(MINUTE + 5000);
  expect(await host.look()).toMatchObject({ running: true, hud: { drops: [1, 0, 0, 0] }, room: { replaced: 0 } });
  host.quit();
  await net.pass(10 * MINUTE - 1000);
  expect(net.relay.load.rooms).toBe(1);
  await net.pass(2000);
  expect(net.relay.load).toEqual({ rooms: 0, connections: 0 });
});

test("a run that a room's game replaces can be saved: one played alone, and a match that the room gave up on", async () => {
  const { net, machines, room } = await matchOf([{}, {}]);
  const [host, guest] = machines;
  const [idle, loner] = [await open(net, { room }), await net.machine(tag, files)];
  loner.press('KeyA');
  await net.pass(1000);
  await net.settle(loner.enter({ room }));
  expect([(await roomAt(idle)).replaced, (await roomAt(loner)).replaced]).toEqual([0, 1]);
  const savedOf = ({ service }) => service.replacedGames().map((text) => startTag().load(text).snapshot().hud);
  expect(savedOf(loner)).toMatchObject([{ presses: [1, 0, 0, 0], drops: [0, 0, 0, 0] }]);

  for (const machine of [idle, loner]) machine.service.leaveRoom();
  ABSENCES.frozen(net, host, 11 * MINUTE);
  await net.pass(12_000);
  guest.quit();
  const reloaded = await open(net, guest.ticket, { seed: 1 });
  await net.pass(12 * MINUTE);
  expect([await dropsAt(host), (await roomAt(host)).replaced]).toEqual([[0, 0, 0, 0], 1]);
  expect(savedOf(host)).toMatchObject([{ drops: [1, 0, 0, 0] }]);
  await expectOneHash(net, [host, reloaded]);
});

test('a newcomer waits for the seat of one who is lost, and is refused if that one comes back', async () => {
  const { net, machines, room } = await matchOf([{}, {}, {}, {}]);
  ABSENCES.offline(net, machines[2], 20_000);
  await net.pass(2000);
  const early = await open(net, { room });
  await net.pass(2000);
  expect((await roomAt(early)).phase).toBe('queued');
  await expect(net.settle(early.entered)).rejects.toThrow('The room is full');

  machines[3].quit();
  const late = await open(net, { room });
  await net.settle(late.entered, 40_000);
  expect([(await late.look()).player, await dropsAt(late)]).toEqual([3, [1, 0, 0, 0]]);
});

test('a host that reloads keeps the role', async () => {
  const {
    net,
    machines: [host, guest],
  } = await matchOf([{}, {}]);
  host.quit();
  await net.pass(3000);
  const reloaded = await open(net, host.ticket);
  await net.settle(reloaded.entered);
  await net.settle(reloaded.service.patch('speed', 7));
  expect((await looks([reloaded, guest])).map(({ room }) => room.host)).toEqual([0, 0]);
});

test('a host who reloads alone is told that the earlier game is gone', async () => {
  const { net, machines } = await roomOf([{}]);
  await net.pass(2000);
  expect((await looks(machines))[0].room.news).toBeUndefined();
  machines[0].quit();
  const reloaded = await open(net, machines[0].ticket);
  await net.settle(reloaded.entered);
  expect((await looks([reloaded]))[0].room.news.text).toContain("Nobody has the room's earlier game");
});

test.each([1, 2, 3, 4, 5, 6])(
  'through long absences, reloads and newcomers, the match is never lost (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const { net, machines, room } = await roomOf([{}, {}], newNetwork({ seed }));
    machines[0].send('drop', CRUMB);
    await net.pass(2000);
    for (let round = 0; round < 8; round++) {
      const holders = (await looks(machines)).flatMap(({ room }, index) => (room.phase === 'playing' ? [index] : []));
      const keeper = machines[holders[Math.floor(random() * holders.length)]];
      let longest = 0;
      for (const [index, machine] of machines.entries()) {
        const [ms, chance] = [random() ** 2 * 2 * MINUTE, random()];
        if (chance < 0.7) (chance < 0.35 ? ABSENCES.offline : ABSENCES.frozen)(net, machine, ms);
        else if (machine !== keeper && machine.ticket) {
          machine.quit();
          machines[index] = await open(net, machine.ticket, { seed: round + 10 });
        }
        longest = Math.max(longest, ms);
        await net.pass(random() * 3000);
      }
      if (machines.length < 4 && random() < 0.4) machines.push(await open(net, { room }));
      await net.pass(longest + 40_000);
      for (const { hud, room } of await looks(machines)) expect([hud.drops[0], room.phase]).toEqual([1, 'playing']);
    }
    await expectOneHash(net, machines);
  },
);
