// A small game for four, whose state follows from everything that a player can do.
import { array, defineGame, defineKind, f64, move, number, u8 } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { Bindings } from '../../../engine/protocol/bindings.ts';
import { Relay } from '../../../engine/relay/relay.ts';
import { createService } from '../../../workers/service.ts';
import { Network } from '../../network.js';

export const Runner = defineKind('runner', { fields: { seat: u8 } });
const Crumb = defineKind('crumb', {});

function steer({ world, players, variables, config, random }) {
  const runners = world.pool(Runner);
  for (const { number: seat } of players.joined)
    variables.runners[seat] = runners.add({ x: random.between(0, 800), y: 0, seat }).handle;
  for (const { number } of players.left) runners.get(variables.runners[number])?.destroy();
  for (const { number, input } of players.all) {
    const runner = runners.get(variables.runners[number]);
    runner.vx = input.axis('left', 'right') * config.speed;
    runner.y = input.pointer.y;
    if (input.pressed('left')) variables.presses[number]++;
  }
}

export const tag = defineGame({
  name: 'tag',
  view: { width: 800, height: 600 },
  players: 4,
  config: { speed: number(60, { min: 0, max: 600, help: 'Walking.' }) },
  actions: { left: ['KeyA', 'StickLeft'], right: ['KeyD'] },
  variables: { runners: array(f64, 4), presses: array(f64, 4), drops: array(f64, 4) },
  kinds: [Runner, Crumb],
  states: { play: { systems: [steer, move] } },
  commands: {
    drop({ world, variables, player }, { at, over = 1 }) {
      variables.drops[player.number]++;
      if (over < 0) throw new Error('no such crumb');
      // With 0, it is `move` that meets the NaN, later in the tick.
      world.pool(Crumb).add(at).vx = 0 / over;
    },
  },
  payloads: { drop: { at: 'point', 'over?': [-1, 9] } },
  hud: ({ player, variables }) => ({ name: player.name, presses: [...variables.presses], drops: [...variables.drops] }),
});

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
