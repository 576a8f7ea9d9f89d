import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

/** With these flags V8 compiles on the main thread, so what it does follows from the ticks and not from the clock. */
const FLAGS = ['--no-concurrent-recompilation', '--no-concurrent-osr', '--trace-opt', '--trace-deopt'];

test.each([
  ['arena', 'brawl', ['steerFighters', 'castFireballs', 'flyFireballs']],
  ['space-attack', 'armada', ['wheelAliens', 'flyBombs']],
  ['snake', 'pit', ['moveSnakes']],
  ['witch', 'swarm', ['steerMonsters']],
  ['stress', 'sprites', ['spinDots']],
])('V8 optimises the column loops of %s/%s and leaves them so', (game, scene, systems) => {
  const command = [
    ...FLAGS,
    'engine/cli/emberfield.js',
    'run',
    game,
    '--scene',
    scene,
    '--ticks',
    '600',
    '--threads',
    '1',
  ];
  const trace = execFileSync(process.execPath, command, { encoding: 'utf8', maxBuffer: 1e8 }).split('\n');
  for (const system of systems) {
    const events = trace.filter(
      (line) => line.includes(`<JSFunction ${system} `) && /^\[(completed compiling|bailout)/.test(line),
    );
    expect([system, events.at(-1)]).toEqual([system, expect.stringMatching(/^\[completed compiling.*TURBOFAN/)]);
    expect(events.filter((line) => line.startsWith('[bailout')).length).toBeLessThan(10);
  }
});
