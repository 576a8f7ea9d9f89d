import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as wait } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { Network } from '../../network.js';
import { quantile } from '../report.js';
import { bundle } from '../service-bundle.js';

const FAR = { roundTrip: 150, jitter: 30 };
const TICK_MS = 1000 / 60;

/** Gives a simulated network, and the function that puts one more machine with a game into one room on it. */
async function startRoom(lab, name, options) {
  const engine = await import(await bundle(lab));
  const { files } = await engine.readGameFiles(engine.diskFolder(`games/${name}`), engine[name]);
  const net = new Network(engine);
  let room;
  async function enter() {
    const machine = await net.machine(engine[name], files, { ...FAR, ...options });
    ({ room } = await net.settle(machine.enter(room && { room })));
    return machine;
  }
  return { net, enter };
}

/** The milliseconds between a machine's ticks from now on. */
function gapsOf(net, machine, onTick) {
  const gaps = [];
  let last;
  machine.onTick = (tick) => {
    if (last !== undefined) gaps.push(net.now - last);
    last = net.now;
    onTick?.(tick);
  };
  return gaps;
}

async function assertAgreed(machines) {
  for (const machine of machines) {
    const { room } = await machine.look();
    assert.ok(room.phase === 'playing' && !room.hasDiffered && !room.news, `the room broke: ${JSON.stringify(room)}`);
  }
}

const battle = {
  id: 'room-battle',
  async measure(lab) {
    const set = lab.tiny ? ['company.size=10'] : [];
    const { net, enter } = await startRoom(lab, 'legions', { scene: 'battle', set, bytesPerMs: 2500 });
    const host = await enter();
    await net.pass(lab.tiny ? 1000 : 10_000);
    assert.ok(lab.tiny || (await host.look()).kinds.unit.count > 100_000, 'the battle is too small');
    const gaps = gapsOf(net, Object.assign(host, { isTimed: true }));
    const guest = await enter();
    const joining = { bytes: guest.path.received, stall: Math.max(...gaps) };
    host.isTimed = false;
    await net.pass(1000);

    const [machines, seconds] = [[host, guest], lab.times(6)];
    for (const { path } of machines) path.sent = path.received = 0;
    for (let frame = 0; frame < seconds * 60; frame++) {
      for (const machine of machines) {
        machine.point(3000 + frame * 3.37, 2000 + frame * 1.13);
        if (frame % 60 === 0) machine.press('Digit3');
        if (frame % 60 === 30) machine.send('order', { from: { x: 5000.123456 + frame, y: 3000.654321 }, slack: 14.5 });
      }
      await net.pass(TICK_MS);
    }
    await assertAgreed(machines);
    const rate = (way) => [Math.max(...machines.map(({ path }) => path[way])) / seconds / 1000];
    return [
      {
        work: '`battle` for two with the pointer moving, sent by each',
        unit: 'kB/s',
        ours: rate('sent'),
        goal: { most: 2 },
      },
      { work: 'The same, received by each', unit: 'kB/s', ours: rate('received'), goal: { most: 2 } },
      { work: 'Joining `battle`, received', unit: 'MB', ours: [joining.bytes / 1e6], goal: { most: 4 } },
      { work: "Joining `battle`, the sender's longest stall", ours: [joining.stall], goal: { most: 250 } },
    ];
  },
};

const latency = {
  id: 'room-latency',
  async measure(lab) {
    const { net, enter } = await startRoom(lab, 'arena', { scene: 'classic', set: ['player.respawns=true'] });
    const machines = [await enter(), await enter(), await enter(), await enter()];
    machines[0].hold('Space');
    await net.pass(2000);
    const delays = [];
    let pressedAt;
    const gaps = machines.map((machine, number) =>
      gapsOf(
        net,
        machine,
        ({ players }) => players.at(number).input.pressed('cast') && delays.push(net.now - pressedAt),
      ),
    );
    const presses = lab.times(1200);
    for (let press = 0; press < presses; press++) {
      pressedAt = net.now;
      for (const machine of machines) {
        machine.point(net.random() * 1280, net.random() * 720);
        machine.press('KeyQ');
      }
      await net.pass(480 + net.random() * 40);
    }
    await assertAgreed(machines);
    assert.equal(delays.length, presses * 4, 'presses were lost');
    const late = gaps.flat().filter((gap) => gap > TICK_MS * 1.5).length / gaps.flat().length;
    const goal = { most: FAR.roundTrip + 3 * TICK_MS };
    return [
      {
        work: 'Four players at 150 ms with 30 ms of jitter, ten minutes: late ticks',
        unit: '%',
        ours: [late * 100],
        goal: { most: 1 },
      },
      { work: 'The same, from a press to its tick', ours: delays, goal },
      { work: 'The same, 99th percentile', ours: [quantile(delays, 0.99)], goal },
    ];
  },
};

/** A peer that only talks. It sends numbered input events, and counts each seat's that do not come next in order. */
async function talker({ InputType, Frame, PROTOCOL, readTurn, writePair }, port, room) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const own = { socket, sent: 0, heard: [0, 0, 0, 0], wrong: 0, tick: 0 };
  const tell = (message) => socket.send(JSON.stringify(message));
  const build = { game: 'load', engine: '', code: '', scenes: '', art: '' };
  await once(socket, 'open');
  tell({
    type: 'hello',
    protocol: PROTOCOL,
    room,
    insists: false,
    name: '',
    build,
    seats: 4,
    seat: 0,
    tickRate: 60,
    tick: 0,
  });
  await new Promise((resolve) =>
    socket.on('message', (data, isBinary) => {
      if (isBinary) {
        const { ticks, inputs } = readTurn(data);
        own.tick += ticks;
        for (const { seat, input } of inputs)
          if (input[0] === InputType.pointer && input.readUInt32LE(1) !== own.heard[seat]++) own.wrong++;
        return;
      }
      const message = JSON.parse(data);
      if (message.type === 'welcome') own.room = message.room;
      if (message.type === 'begin' && message.transfer) tell({ type: 'ready', transfer: message.transfer });
      if (message.type === 'begin') resolve((own.tick = message.tick));
    }),
  );
  own.point = () =>
    socket.send(Buffer.from([Frame.input, InputType.pointer, ...new Uint8Array(Uint32Array.of(own.sent++, 0).buffer)]));
  own.report = () => socket.send(writePair(Frame.report, own.tick, own.tick + 60));
  return own;
}

const load = {
  id: 'room-relay',
  async measure(lab) {
    const file = await bundle(lab);
    const engine = await import(file);
    const relay = fork('tests/bench/relay-process.js', [file], { execArgv: ['--expose-gc'] });
    const ask = async () => (relay.send('use'), (await once(relay, 'message'))[0]);
    const peers = [];
    try {
      const [port] = await once(relay, 'message');
      while (peers.length < lab.times(200) * 4)
        peers.push(await talker(engine, port, peers.length % 4 ? peers.at(-1).room : undefined));
      // Each moves its pointer 20 times a second and reports 10 times, as a game does.
      async function talk(beats, isPointing = true) {
        for (let beat = 0, start = performance.now(); beat < beats; beat++) {
          if (isPointing) for (const peer of peers) peer.point();
          for (const peer of peers.filter((_, index) => (index + beat) % 2 === 0)) peer.report();
          await wait(start + (beat + 1) * 50 - performance.now());
        }
      }
      await talk(lab.times(100));
      const [first, firstTick] = [await ask(), peers[0].tick];
      await talk(lab.times(600));
      const [last, lastTick] = [await ask(), peers[0].tick];
      await talk(40, false);
      const missed = peers.reduce(
        (sum, { heard, sent, wrong }) => heard.reduce((all, count) => all + sent - count, sum + wrong),
        0,
      );
      const rate = ((lastTick - firstTick) * TICK_MS) / (last.at - first.at);
      assert.ok(lab.tiny || rate > 0.97, `the rooms ran at ${rate} of their rate`);
      return [
        {
          work: 'A relay with 200 rooms of 4, 30 s: lost or reordered',
          unit: 'inputs',
          ours: [missed],
          goal: { most: 0 },
        },
        {
          work: 'The same, its memory at the end',
          unit: 'MB',
          ours: [last.bytes / 1e6],
          label: 'at the start',
          theirs: [first.bytes / 1e6],
          goal: { most: 1.1 },
        },
        {
          work: 'The same, its share of one core',
          unit: '%',
          ours: [((last.cpuMs - first.cpuMs) * 100) / (last.at - first.at)],
          goal: { most: 100 },
        },
      ];
    } finally {
      for (const { socket } of peers) socket.terminate();
      relay.kill();
    }
  },
};

export default [battle, latency, load];
