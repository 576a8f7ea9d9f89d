// Commands that fit their shapes, and break the game only in a later tick.
import { expect, test } from 'vitest';
import { tag } from '../../fixtures/tag.js';
import { files, hashesOf, looks, newNetwork, roomOf, startTag } from './rooms-of-tag.js';

const CRUMB = { at: { x: 0, y: 0 } };

test.each([1, 200])(
  '%i ticks later, the room stops for all, with the error, the replay and a save from before it',
  async (ticks) => {
    const { net, machines } = await roomOf([{}, {}, {}]);
    const [, honest, rogue] = machines;
    rogue.send('drop', CRUMB);
    await net.pass(3000);
    rogue.send('arm', ticks);
    for (let count = 0; count < 250; count++) {
      honest.send('drop', CRUMB);
      await net.pass(16);
    }
    const hashes = new Set();
    for (const [number, { fault, room, tick }] of (await looks(machines)).entries()) {
      expect([fault, room.phase]).toMatchObject([
        { message: `burn failed in tick ${tick}: a fuse burnt down`, canSave: true },
        'ended',
      ]);
      const { service } = machines[number];
      const again = startTag()
        .openReplay(await service.replay())
        .step(tick);
      const saved = startTag().load(await service.save());
      hashes.add(again.hash()).add(saved.hash());
      expect([saved.snapshot().player, saved.context.variables.drops[2]]).toEqual([number, 1]);
      expect(() => again.step()).toThrow('a fuse burnt down');
    }
    expect(hashes.size).toBe(1);
  },
);

test('a game with no commands has that save too, and has it no longer once it is rewound', async () => {
  const net = newNetwork();
  const host = await net.machine({ ...tag, commands: {}, payloads: {} }, files);
  await net.settle(host.enter());
  host.onTick = ({ tick }) => tick === 200 && null.text;
  await net.pass(4000);
  expect(JSON.parse(await host.service.save()).tick).toBe(200);
  await net.settle(host.service.seek(5));
  expect(JSON.parse(await host.service.save()).tick).toBe(5);
});

test("a player whose commands fail only for another's keeps their seat", async () => {
  const { net, machines } = await roomOf([{}, {}, {}]);
  machines[2].send('trap');
  for (let count = 0; count < 11; count++) {
    await net.pass(300);
    machines[1].send('drop', CRUMB);
  }
  await net.pass(300);
  expect((await looks(machines)).map(({ room }) => room.phase)).toEqual(['playing', 'playing', 'playing']);
  expect(new Set(await hashesOf(net, machines)).size).toBe(1);
});
