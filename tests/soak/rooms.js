// Two hours in one room, on a simulated network, while players come and go. All must agree, and memory must follow only the log.
import { Bindings } from '../../lib/engine/protocol/bindings.js';
import { Relay } from '../../lib/engine/relay/relay.js';
import { loadGame } from '../../lib/engine/testing/index.js';
import { createService } from '../../lib/workers/service.js';
import { tag } from '../fixtures/tag.js';
import { Network } from '../network.js';
import { megabytes } from './games.js';

const [EARLY, MINUTES] = [10, 120];

export default async function* rooms() {
  const { files } = (await loadGame(tag))().runner;
  const net = new Network({ createService, Relay, Bindings });
  const [machines, marks] = [[], []];
  let room;
  async function enter() {
    const machine = await net.machine(tag, files, { roundTrip: net.random() * 200, jitter: 30 });
    ({ room } = await net.settle(machine.enter(room && { room })));
    machines.push(machine);
  }
  async function replaceHost() {
    const oldest = machines.shift();
    oldest.service.leaveRoom();
    oldest.quit();
    await net.pass(1000);
    await enter();
    await net.pass(1000); // the giver holds its checkpoint until it hears that all has arrived
  }
  while (machines.length < 4) await enter();
  for (let minute = 1; minute <= MINUTES; minute++) {
    for (let moment = 0; moment < 120; moment++) {
      for (const machine of machines) {
        machine.hold('KeyA', Math.round(net.random()));
        machine.point(0, net.random() * 600);
        await machine.look();
      }
      await net.pass(500);
    }
    if (minute % 2 === 0) await replaceHost();
    const logs = await Promise.all(machines.map(async (machine) => (await machine.look()).history.bytes));
    if (minute === EARLY || minute === MINUTES)
      marks.push(megabytes() - logs.reduce((sum, bytes) => sum + bytes) / 1e6);
  }
  await net.pass(5000);
  const seen = await Promise.all(machines.map((machine) => machine.look()));
  yield {
    room: `4 players for ${MINUTES} minutes`,
    ticks: seen[0].tick,
    'MB gained': (marks[1] - marks[0]).toFixed(1),
    'MB of log, each': (seen[0].history.bytes / 1e6).toFixed(1),
    holds: marks[1] - marks[0] < 4 && seen.every(({ room }) => room.phase === 'playing' && !room.hasDiffered),
  };
}
