import { expect, test } from 'vitest';
import { addressOf } from '../../../engine/relay/addresses.ts';
import { InputType, Frame, readTurn, writePair } from '../../../engine/wire/frames.ts';
import { PROTOCOL } from '../../../engine/wire/limits.ts';
import { readRoomCode } from '../../../engine/wire/room-code.ts';
import { seeded } from '../../network.js';
import { hashesOf, looks, newNetwork, roomOf } from './rooms-of-tag.js';

const build = { game: 'g', engine: '', code: '', scenes: '', art: '' };
const HELLO = {
  type: 'hello',
  protocol: PROTOCOL,
  insists: false,
  name: '',
  build,
  seats: 4,
  seat: 0,
  tickRate: 60,
  tick: 0,
};

async function greeted(net, more, path) {
  const peer = await net.raw(path);
  peer.send({ ...HELLO, ...more });
  await net.pass(1);
  return peer;
}

/** A host and a guest that both play. */
async function pair(net = newNetwork(), path) {
  const host = await greeted(net);
  const guest = await greeted(net, { room: host.last('welcome').room }, path);
  guest.send({ type: 'ready', transfer: guest.last('begin').transfer });
  host.send(writePair(Frame.report, 0, 1e6));
  await net.pass(50);
  return { net, host, guest };
}

const inputsOf = ({ frames }) =>
  frames.flatMap((frame) => readTurn(frame).inputs).map(({ seat, input }) => [seat, ...input]);
const input = (...bytes) => Uint8Array.of(Frame.input, ...bytes);

test('a code is 60 random bits and a secret 128, and each peer hears only its own secret', async () => {
  const { net, host, guest } = await pair();
  const secrets = [host, guest].map((peer) => peer.last('welcome').secret);
  expect(secrets.map((secret) => Buffer.from(secret, 'base64url').length)).toEqual([16, 16]);
  expect(JSON.stringify(guest.heard)).not.toContain(secrets[0]);
  expect(JSON.stringify(host.heard)).not.toContain(secrets[1]);
  const codes = [];
  while (codes.length < 100) codes.push((await greeted(net, {}, { address: codes.length })).last('welcome').room);
  const characters = codes.join('').replaceAll('-', '');
  expect([new Set(codes).size, characters.length, new Set(characters).size]).toEqual([100, 1200, 32]);
});

test.each([
  'K7M2-Q90A-41RB',
  ' k7m2 q9oa 4lrb\n',
  'K7M2–Q9OA–4IRB',
  'Ｋ７Ｍ２Ｑ９０Ａ４１ＲＢ',
  'https://example.org/game?x=1#room=K7M2-Q90A-41RB',
  'Join me: https://example.org/#room=K7M2-Q90A-41RB.',
])('%j is read as its code', (typed) => expect(readRoomCode(typed)).toBe('K7M2-Q90A-41RB'));

test.each(['', 'K7M2-Q90A-41R', 'K7M2-Q90A-41RBB', 'K7M2-Q90A-41RU', 'https://example.org/'])(
  '%j is no code',
  (typed) => expect(readRoomCode(typed)).toBeUndefined(),
);

test('one address gets only its share of the rooms and connections, and others still get theirs', async () => {
  const net = newNetwork();
  const opened = [];
  while (opened.length < 21) opened.push(await greeted(net));
  expect(opened.map((peer) => peer.last('refused')?.reason)).toEqual([
    ...Array(20),
    expect.stringContaining('Your network'),
  ]);
  const { room } = (await greeted(net, {}, { address: 'elsewhere' })).last('welcome');
  expect((await greeted(net, { room })).last('welcome').seat).toBe(1);
  const idlers = [];
  while (idlers.length < 180) idlers.push(await net.raw());
  expect(idlers.map((peer) => peer.last('refused')?.reason)).toEqual([
    ...Array(179),
    expect.stringContaining('from your network'),
  ]);
});

test.each([
  ['203.0.113.5', '198.51.100.1', '203.0.113.5'],
  ['::ffff:203.0.113.5', undefined, '203.0.113.5'],
  ['127.0.0.1', '10.0.0.1, 198.51.100.1', '198.51.100.1'],
  ['::1', '2001:DB8:0:7::1', '2001:db8:0:7::/64'],
  ['2001:db8::7:1:2:3:4', undefined, '2001:db8:0:7::/64'],
  ['::ffff:127.0.0.1', 'anything', '127.0.0.1'],
])('a request from %s that is forwarded for %s counts as %s', (remoteAddress, forwarded, address) => {
  expect(addressOf({ socket: { remoteAddress }, headers: { 'x-forwarded-for': forwarded } })).toBe(address);
});

test("an input event is stamped with its sender's seat, and all get all in one order", async () => {
  const { net, host, guest } = await pair();
  for (const peer of [host, guest]) peer.frames.length = 0;
  for (const [index, peer] of [guest, host, guest].entries()) peer.send(input(InputType.action, index));
  await net.pass(50);
  expect(inputsOf(host)).toEqual([
    [1, InputType.action, 0],
    [0, InputType.action, 1],
    [1, InputType.action, 2],
  ]);
  expect(inputsOf(guest)).toEqual(inputsOf(host));
});

test.each([
  ['Only the host may tune', [input(InputType.patch)]],
  ['Only the host may remove', [{ type: 'remove', seat: 0 }]],
  ['does not take', [input(InputType.leave)]],
  ['does not take', [input()]],
  ['does not take', [new Uint8Array(4097).fill(Frame.input)]],
  ['over 4096 bytes', [' '.repeat(4097)]],
  ['cannot read', ['{']],
  ['cannot read', [{ type: 'name', name: 5 }]],
  ['cannot read', [Uint8Array.of(Frame.report)]],
  ['in a room already', [HELLO]],
  ['nobody asked for', [writePair(Frame.piece, 1, 5)]],
  ['400 messages or 16 kB', Array(2100).fill({ type: 'ping', at: 0 })],
  ['400 messages or 16 kB', Array(20).fill(JSON.stringify({ type: 'ping', at: 0 }).padEnd(4000))],
  ['too many checkpoints', Array(13).fill({ type: 'ask' })],
])('a guest is refused at once with "%s", and the host plays on', async (reason, messages) => {
  const { net, host, guest } = await pair();
  for (const message of messages) guest.send(message);
  await net.pass(1);
  expect([guest.last('refused')?.reason, guest.isClosed]).toEqual([expect.stringContaining(reason), true]);
  await net.pass(50);
  expect([host.isClosed, inputsOf(host).at(-1)]).toEqual([false, [1, InputType.leave]]);
});

test("only the host's hashes are passed on", async () => {
  const { net, host, guest } = await pair();
  for (const peer of [host, guest]) peer.send({ type: 'hash', tick: 1, hash: 'a' });
  await net.pass(1);
  expect([host.last('hash'), guest.last('hash')]).toEqual([undefined, { type: 'hash', tick: 1, hash: 'a' }]);
});

test('a giver that runs ahead of its taker is refused, and one that gives nothing is passed over', async () => {
  const { net, host, guest } = await pair();
  const late = await greeted(net, { room: host.last('welcome').room });
  for (let second = 0; second < 16; second++) {
    for (const peer of [host, guest, late]) peer.send(writePair(Frame.report, 1e6, 1e6));
    await net.pass(1000);
  }
  for (let piece = 0; piece < 9; piece++) guest.send(writePair(Frame.piece, guest.last('want').transfer, 1e6));
  await net.pass(1);
  expect([late.frames.filter(([sort]) => sort === Frame.piece).length, guest.last('refused').reason]).toEqual([
    8,
    expect.stringContaining('too much'),
  ]);
});

test('input that piles up while a room stands still is refused', async () => {
  const net = newNetwork();
  const host = await greeted(net);
  for (let count = 0; count < 17; count++) {
    host.send(input(InputType.command, ...Array(4000).fill(0)));
    await net.pass(300);
  }
  expect(host.last('refused').reason).toContain('64 kB of input');
});

test('a peer that does not read is cut off once 2 MB wait for it, and keeps its seat', async () => {
  const path = {};
  const { net, host, guest } = await pair(undefined, path);
  path.bufferedAmount = 2_000_001;
  await net.pass(300);
  expect([guest.isClosed, host.last('roster').members[1].status]).toEqual([true, 'away']);
});

test('rooms and connections past the limit are refused, and all are let go in the end', async () => {
  const net = newNetwork({ limits: { rooms: 1, roomsPerAddress: 9 } });
  await greeted(net);
  expect((await greeted(net)).last('refused').reason).toContain('no space for another room');
  expect((await greeted(net, { protocol: PROTOCOL + 1, more: 1 })).last('refused').reason).toContain('another version');
  const idlers = [];
  while (idlers.length < 10) idlers.push(await net.raw());
  expect(idlers.map((idler) => idler.last('refused')?.reason)).toEqual([
    ...Array(9),
    'The relay has too many connections.',
  ]);
  await net.pass(612_000);
  expect([net.relay.load, idlers[0].isClosed]).toEqual([{ rooms: 0, connections: 0 }, true]);
});

test('whatever goes on in one room, another plays on', async () => {
  const { net, machines } = await roomOf([{}, {}], newNetwork({ limits: { rooms: 500, roomsPerAddress: 500 } }));
  const random = seeded(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const number = () => pick([0, 1, 2, 3, 7, 0xffffffff]);
  const messages = [
    () => ({ type: pick(['ask', 'bye']) }),
    () => ({ type: pick(['got', 'ready']), transfer: number() }),
    () => ({ type: 'remove', seat: number() }),
    () => writePair(pick([Frame.report, Frame.piece]), number(), number()),
    () => Uint8Array.from({ length: random() * 12 }, () => random() * 5),
  ];
  let peers = [];
  const [{ tick: before }] = await looks(machines);
  const started = net.now;
  for (let count = 0; count < 1500; count++) {
    peers = peers.filter(({ isClosed }) => !isClosed);
    const { room, secret } = pick(peers)?.last('welcome') ?? {};
    const hello = {
      room,
      secret: pick([secret, undefined]),
      insists: random() < 0.5,
      match: pick([undefined, 1, 2]),
      tick: number(),
      seat: number() % 8,
    };
    if (peers.length === 0 || random() < 0.25) peers.push(await greeted(net, hello));
    else if (random() < 0.1) Object.assign(pick(peers), { isClosed: true }).close();
    else pick(peers).send(pick(messages)());
    await net.pass(random() * 60);
  }
  expect((await machines[0].look()).tick - before).toBeCloseTo((net.now - started) * 0.06, -1);
  expect(new Set(await hashesOf(net, machines)).size).toBe(1);
});
