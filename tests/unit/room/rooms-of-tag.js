// Rooms on a simulated network, in which the game of tag is played.
import { loadGame } from 'emberfield/testing';
import { Bindings } from '../../../engine/protocol/bindings.ts';
import { Relay } from '../../../engine/relay/relay.ts';
import { createService } from '../../../workers/service.ts';
import { tag } from '../../fixtures/tag.js';
import { Network } from '../../network.js';

export const startTag = await loadGame(tag);
export const { files } = startTag().runner;

export const newNetwork = (options) => new Network({ createService, Relay, Bindings }, options);

/** A room with a machine for each of these paths. The first is its host. */
export async function roomOf(paths, net = newNetwork()) {
  const machines = [];
  for (const [index, path] of paths.entries()) {
    const machine = await net.machine(tag, files, { seed: index + 1, ...path });
    await net.settle(machine.enter(machines[0] && { room: machines[0].ticket.room }));
    machines.push(machine);
  }
  await net.pass(1000);
  return { net, machines, room: machines[0].ticket.room };
}

export const looks = (machines) => Promise.all(machines.map((machine) => machine.look()));

/** Brings all to one tick, and gives each one's hash there. They stay paused. */
export async function hashesOf(net, machines) {
  const ticks = (await looks(machines)).map(({ tick }) => tick);
  const goal = Math.max(...ticks) + 30;
  await net.settle(Promise.all(machines.map(({ service }, index) => service.step(goal - ticks[index]))));
  return machines.map(({ service }) => service.hash());
}
