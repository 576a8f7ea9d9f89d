// Whether V8 compiles the games' column loops with its best compiler, and leaves them so.
import { execFileSync } from 'node:child_process';

/** With these flags V8 compiles on the main thread, so what it does follows from the ticks and not from the clock. */
const FLAGS = ['--no-concurrent-recompilation', '--no-concurrent-osr', '--trace-opt', '--trace-deopt'];
const MOST_BAILOUTS = 9;

const LOOPS = [
  ['arena', 'brawl', ['steerFighters', 'castFireballs', 'flyFireballs']],
  ['space-attack', 'armada', ['wheelAliens', 'flyBombs']],
  ['snake', 'pit', ['moveSnakes']],
  ['witch', 'swarm', ['steerMonsters']],
  ['stress', 'sprites', ['spinDots']],
];

function slowLoops(game, scene, systems, ticks) {
  const run = `engine/cli/emberfield.js run ${game} --scene ${scene} --ticks ${ticks} --threads 1`.split(' ');
  const log = execFileSync(process.execPath, [...FLAGS, ...run], { encoding: 'utf8', maxBuffer: 1e8 }).split('\n');
  return systems.filter((system) => {
    const own = log.filter((line) => line.includes(`<JSFunction ${system} `));
    const last = own.findLast((line) => /^\[(completed compiling|bailout)/.test(line));
    const bailouts = own.filter((line) => line.startsWith('[bailout')).length;
    return !/^\[completed compiling.*TURBOFAN/.test(last) || bailouts > MOST_BAILOUTS;
  });
}

const optimised = {
  id: 'optimised',
  measure(lab) {
    const slow = LOOPS.slice(0, lab.tiny ? 1 : undefined).flatMap((loops) => slowLoops(...loops, lab.times(600)));
    if (slow.length > 0 && !lab.tiny) console.error(`  Not optimised: ${slow.join(', ')}`);
    const work = 'Column loops of five games that V8 does not keep optimised';
    return { work, ours: [slow.length], unit: 'of 8', goal: { most: 0 } };
  },
};

export default [optimised];
