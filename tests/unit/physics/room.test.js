import { definePhysics } from 'emberfield/physics';
import { defineGame } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { hashesOf, newNetwork } from '../room/rooms-of-tag.js';
import { Ball, Crate, FLOOR, Link } from './yard.js';

const physics = definePhysics({ bodies: [{ kind: Ball }, { kind: Crate }], joints: [{ kind: Link, type: 'hinge' }] });
const game = defineGame({
  ...{ name: 'yard', players: 2, scene: FLOOR, kinds: [Ball, Crate, Link], features: [physics] },
  start({ world }) {
    for (let at = 0; at < 60; at++) world.pool(Crate).add({ x: (at % 20) * 60, y: -10 - Math.floor(at / 20) * 20 });
  },
  commands: {
    throwPair({ world }) {
      const x = world.pool(Link).count * 600;
      for (const offset of [0, 20]) world.pool(Ball).add({ x: x + offset, y: -120, vx: 300 });
      world.pool(Link).add({ x: x + 10, y: -120 });
    },
  },
  systems: [physics.step],
});
const { files } = (await loadGame(game))().runner;

test('a guest joins while some bodies sleep and others tumble, and both go on with one hash', async () => {
  const net = newNetwork();
  const host = await net.machine(game, files, { scene: 'classic', roundTrip: 80 });
  const { room } = await net.settle(host.enter());
  await net.pass(1500);
  host.send('throwPair');
  await net.pass(500);
  const guest = await net.machine(game, files, { scene: 'classic', roundTrip: 150, jitter: 30, seed: 9 });
  await net.settle(guest.enter({ room }));
  guest.send('throwPair');
  await net.pass(1000);
  const [hash, other] = await hashesOf(net, [host, guest]);
  const sleep = new Set(guest.service.entities('crate').map(({ asleep }) => asleep));
  expect([other, sleep.size, host.service.entities('link').length]).toEqual([hash, 2, 2]);
});
