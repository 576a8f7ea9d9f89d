// Commands that fit their shapes, and break the game only in a later tick.
import { expect, test } from 'vitest';
import { tag } from '../../fixtures/tag.js';
import { seeded } from '../../network.js';
import { files, hashesOf, looks, newNetwork, roomOf, startTag } from './rooms-of-tag.js';

const CRUMB = { at: { x: 0, y: 0 } };
const phases = async (machines) => (await looks(machines)).map(({ room }) => room.phase);

async function joinLate(net, room, path) {
  const machine = await net.machine(tag, files, path);
  await net.settle(machine.enter({ room }));
  return machine;
}

/** All play on, agree, and have a replay that plays through to the same hash. */
async function expectWhole(net, machines) {
  expect(await phases(machines)).toEqual(machines.map(() => 'playing'));
  const hashes = await hashesOf(net, machines);
  for (const { service } of machines) {
    const again = startTag().openReplay(await service.replay());
    hashes.push(again.step(again.end).hash());
    expect(again.difference).toBeUndefined();
  }
  expect(new Set(hashes).size).toBe(1);
}

test.each([1, 50, 200, 1000])('%i ticks later, all go on without it, also one who joined in between', async (ticks) => {
  const { net, machines, room } = await roomOf([{}, {}, {}]);
  const [host, honest, rogue] = machines;
  rogue.send('drop', CRUMB);
  await net.pass(ticks * 80 + 3000);
  rogue.send('arm', ticks);
  machines.push(await joinLate(net, room));
  for (let count = 0; count < 10; count++) {
    honest.send('drop', CRUMB);
    host.press('KeyA');
    await net.pass(ticks * 2 + 100);
  }
  for (const { hud } of await looks(machines))
    expect([hud.drops, hud.presses]).toEqual([
      [0, 10, 1, 0],
      [10, 0, 0, 0],
    ]);
  expect((await host.look()).room.news).toEqual({
    count: 1,
    text: expect.stringMatching(/^The game failed, and goes on without the last commands from Player 3: .*a fuse/),
  });
  await expectWhole(net, machines);
  const broken = startTag().openReplay(host.service.roomReplays().unmended);
  expect(() => broken.step(broken.end)).toThrow('a fuse burnt down');
});

test("two players' commands that each break the same tick are both left out", async () => {
  const { net, machines } = await roomOf([{}, {}, {}]);
  for (const machine of machines.slice(1)) machine.send('arm', 300);
  await net.pass(6000);
  expect((await machines[0].look()).room.news.text).toContain('from Player 3 or Player 2');
  await expectWhole(net, machines);
});

test('a search shows as mending, outlasts every timeout, and one who cannot finish it takes the result', async () => {
  const { net, machines, room } = await roomOf([{}, {}]);
  await net.pass(200_000);
  machines[1].send('arm', 1800);
  machines[1].hold('KeyA');
  await net.pass(25_000);
  machines.push(await joinLate(net, room));
  for (const machine of machines) machine.tickCost = 12;
  await net.pass(20_000);
  expect(await phases(machines)).toEqual(['mending', 'mending', 'mending']);
  machines[0].hold('KeyD');
  machines[1].hold('KeyA', 0);
  await net.pass(15_000);
  expect(await phases(machines)).toEqual(['playing', 'playing', 'mending']);
  expect(machines[1].service.entities('runner').map(({ vx }) => vx)).toEqual([60, 0, 0]);
  await net.pass(15_000);
  await expectWhole(net, machines);
});

test('one who leaves during a search has a whole game, and the others finish it', async () => {
  const { net, machines } = await roomOf([{}, {}, {}]);
  const [host, ...others] = machines;
  others[0].send('arm', 600);
  for (const machine of machines) machine.tickCost = 12;
  await net.pass(12_000);
  expect(await phases(machines)).toEqual(['mending', 'mending', 'mending']);
  host.service.leaveRoom();
  await net.pass(15_000);
  expect((await host.look()).fault.message).toContain('a fuse burnt down');
  await net.settle(host.service.seek(5));
  await expectWhole(net, others);
});

test("a fault that no command caused is the game's own, and ends the room with its replay whole", async () => {
  const { net, machines } = await roomOf([{}, {}]);
  for (const machine of machines) machine.onTick = ({ tick }) => tick === 900 && null.text;
  for (let count = 0; count < 20; count++) {
    machines[count % 2].send('drop', CRUMB);
    await net.pass(700);
  }
  await net.pass(3000);
  for (const [index, { fault, room }] of (await looks(machines)).entries()) {
    expect([fault.message, room.phase]).toEqual([expect.stringContaining('null'), 'ended']);
    const again = startTag().openReplay(await machines[index].service.replay());
    expect(again.step(again.end).snapshot().hud.drops).toEqual([10, 10, 0, 0]);
  }
});

test("a player whose commands fail only for another's keeps their seat", async () => {
  const { net, machines } = await roomOf([{}, {}, {}]);
  machines[2].send('trap');
  for (let count = 0; count < 11; count++) {
    await net.pass(300);
    machines[1].send('drop', CRUMB);
  }
  await net.pass(300);
  await expectWhole(net, machines);
});

test.each([1, 2, 3])('through fuses, stalls, cuts and reloads, all play on (seed %i)', async (seed) => {
  const random = seeded(seed);
  const pathOf = () => ({ roundTrip: random() * 300, jitter: random() * 80 });
  const { net, machines } = await roomOf([pathOf(), pathOf(), pathOf()], newNetwork({ seed }));
  let mended = 0;
  for (let moment = 0; moment < 150; moment++) {
    const index = Math.floor(random() * 3);
    const machine = machines[index];
    machine.tickCost = random() * 6;
    machine.hold('KeyA', Math.round(random()));
    machine.send('drop', { ...CRUMB, over: random() < 0.03 ? -1 : 1 });
    if (random() < 0.1) machine.send('arm', Math.ceil(random() ** 3 * 1000));
    if (random() < 0.05) Promise.resolve(machine.service.patch('speed', moment)).catch(() => {});
    if (random() < 0.03) machine.path.stalledUntil = net.now + random() * 12_000;
    if (random() < 0.03) {
      machine.quit();
      machines[index] = await net.machine(tag, files, pathOf());
      await net.settle(machines[index].enter(machine.ticket));
    }
    await net.pass(random() * 800);
    mended += (await looks(machines)).some(({ room }) => room.news?.text.startsWith('The game failed'));
    for (const { room } of await looks(machines)) expect(room.news?.text ?? '').not.toContain('differed');
  }
  await net.pass(60_000);
  expect(mended).toBeGreaterThan(0);
  await expectWhole(net, machines);
});
