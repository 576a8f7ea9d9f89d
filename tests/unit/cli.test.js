import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadBundledGame } from 'emberfield/testing';
import { afterAll, expect, test } from 'vitest';

const scratch = mkdtempSync(join(tmpdir(), 'emberfield cli '));
afterAll(() => rmSync(scratch, { recursive: true }));

const cli = (...args) => spawnSync(process.execPath, ['engine/cli/emberfield.js', ...args], { encoding: 'utf8' });
const report = (...args) => JSON.parse(cli('run', ...args, '--json').stdout);

test('run --json reports the state, the counts, the times and the rows', () => {
  const times = { p50: expect.any(Number), p95: expect.any(Number), p99: expect.any(Number), max: expect.any(Number) };
  const result = report('arena', '--state', 'play', '--ticks', '10', '--set', 'bots.count=2', '--dump', 'fighter');
  expect(result).toMatchObject({
    ticks: 10,
    state: 'play',
    entities: 3,
    kinds: { fighter: 3, fireball: 0 },
    tickMs: times,
  });
  expect(result.systems).toEqual(
    expect.arrayContaining(['steerFighters', 'pack'].map((name) => expect.objectContaining({ name, ...times }))),
  );
  expect(result.rows[0]).toMatchObject({ x: 640, y: 360, size: 72, radius: 36, human: 1 });
});

test('run --dump lists texts, arrays and data, with each entity on one line', () => {
  const game = join(scratch, 'signs.ts');
  writeFileSync(
    game,
    `import { array, data, defineGame, defineKind, text, u8 } from 'emberfield/sim';
    const Sign = defineKind('sign', { fields: { words: text, marks: array(u8, 2), notes: data(new Set([1])) } });
    const start = ({ world }) => void world.pool(Sign).add({ words: 'Go\\nback', marks: [3, 4] });
    export default defineGame({ name: 'signs', kinds: [Sign], systems: [], start });`,
  );
  const { stdout } = cli('run', game, '--ticks', '0', '--dump', 'sign');
  expect(stdout).toMatch(/'Go\\nback' .*\[ 3, 4 \] .*\{ 1 \}/);
});

test('a game outside the project, in a path with spaces, runs as the bundled one does, and the seed matters', () => {
  cpSync('games/arena', join(scratch, 'my game'), { recursive: true });
  const { hash } = report('arena', '--state', 'play', '--seed', '7');
  expect(report(join(scratch, 'my game'), '--state', 'play', '--seed', '7').hash).toBe(hash);
  expect(report('arena', '--state', 'play', '--seed', '8').hash).not.toBe(hash);
});

test('a script plays a game through its menu, and may not step it', () => {
  const script = join(scratch, 'play.ts');
  writeFileSync(
    script,
    "export default (game: any) => (game.state === 'menu' ? game.press('Space') : game.hold('ArrowRight'));",
  );
  const { state, rows } = report('starter', '--script', script, '--ticks', '30', '--dump', 'jar');
  expect([state, rows[0].vx > 0]).toEqual(['play', true]);
  writeFileSync(script, 'export default (game: any) => void game.step(1);');
  expect(cli('run', 'starter', '--script', script)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not step it'),
  });
});

const broken = join(scratch, 'broken.scene.json');
writeFileSync(
  broken,
  '{ "format": "emberfield-scene", "version": 1,\n  "entities": [{ "id": "a", "kind": "figther" }] }',
);

test.each([
  [['arenna'], 'unknown game "arenna". Did you mean "arena"?'],
  [['arena', '--scene', 'brwal'], 'unknown scene "brwal". Did you mean "brawl"?'],
  [['arena', '--scene', broken], `${broken}:2:37: unknown kind "figther". Did you mean "fighter"?`],
  [['arena', '--scene', 'no/such.json'], 'no/such.json: there is no such file.'],
  [['arena', '--state', 'paly'], 'unknown state "paly". Did you mean "play"?'],
  [['arena', '--dump', 'firebal'], 'unknown kind "firebal". Did you mean "fireball"?'],
  [['arena', '--set', 'fireball.speed=fast'], 'fireball.speed: "fast" is not a number.'],
])('run %j exits 1 with one line', (args, message) => {
  expect(cli('run', ...args)).toMatchObject({ status: 1, stdout: '', stderr: `${message}\n` });
});

test.each([
  [[]],
  [['rnu', 'arena']],
  [['run']],
  [['run', 'arena', '--tick', '1']],
  [['run', 'arena', '--ticks', 'many']],
  [['run', 'arena', '--replay', 'x', '--seed', '2']],
  [['sweep', 'arena']],
])('the wrong call %j exits 2 with the usage', (args) =>
  expect(cli(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('Usage: emberfield') }),
);

/** A copy of the arena with one change to a file. */
function changedArena(name, file, from, to) {
  const folder = join(scratch, name);
  cpSync('games/arena', folder, { recursive: true });
  writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(from, to));
  return folder;
}

/** A game whose one system is given as text, in a scene of this many dots. */
function gameOfDots(name, count, system) {
  const folder = join(scratch, name);
  mkdirSync(join(folder, 'scenes'), { recursive: true });
  const scene = { format: 'emberfield-scene', version: 1, spawners: [{ id: 's', kind: 'dot', count }] };
  writeFileSync(join(folder, 'scenes/classic.scene.json'), JSON.stringify(scene));
  writeFileSync(
    join(folder, 'game.ts'),
    `import { defineGame, defineKind, eachRange, number } from 'emberfield/sim';
    const Dot = defineKind('dot');
    export default defineGame({
      name: 'dots', view: { width: 99, height: 99 }, kinds: [Dot], states: { play: { systems: [${system}] } },
      config: { damage: number(1, { min: 0, max: 9, help: '' }) },
    });`,
  );
  return folder;
}

const FOLLOW = `eachRange(Dot, ({ world }, first, end) => {
  const { angle } = world.pool(Dot).columns;
  for (let row = first; row < end; row++) angle[row] = angle[Math.max(row - 1, 0)] + 1;
})`;

test.each([
  ['a range that reads what others write', 50, FOLLOW, 'it writes dot.angle, and dot.angle depends on which range'],
  ['the same on threads', 50_000, FOLLOW, 'it writes dot.angle, and dot.angle depends on which range'],
  ['a write to config', 1, '({ config }) => (config.damage *= 10)', "read only property 'damage'"],
])('run stops at %s', (name, count, system, message) => {
  const { status, stderr } = cli('run', gameOfDots(name, count, system), '--threads=2');
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test('a deliberately slow system is blamed by name, fails --budget, and is in the trace', () => {
  const dawdle = 'function dawdle() { for (const end = process.uptime() + 0.006; process.uptime() < end; ); }';
  const folder = changedArena('slow', 'game.ts', 'castFireballs,\n', `castFireballs, ${dawdle},\n`);
  const trace = join(scratch, 'trace.json');
  const { status, stdout, stderr } = cli(
    'run',
    folder,
    '--state=play',
    '--ticks=40',
    '--budget=4',
    '--json',
    '--trace',
    trace,
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('the budget is 4 ms')]);
  expect(JSON.parse(stdout).systems.sort((a, b) => b.p50 - a.p50)[0].name).toBe('dawdle');
  expect(JSON.parse(readFileSync(trace, 'utf8')).traceEvents.filter(({ name }) => name === 'dawdle')).toHaveLength(40);
});

test('run --replay reaches its hash, and with changed code names the first checked tick that differs', async () => {
  const game = (await loadBundledGame('arena'))({ state: 'play', seed: 5, set: { calmTime: 0 } });
  game.step(130).point(100, 100).press('KeyQ').set('fireball.speed', 700).step(100);
  const file = join(scratch, 'run.replay.json');
  writeFileSync(file, game.replay());
  expect(report('arena', '--replay', file)).toMatchObject({ ticks: 230, hash: game.hash() });
  const stir = 'function stir({ tick, random }) { if (tick === 70) random.next(); }';
  const folder = changedArena('changed', 'game.ts', 'castFireballs,\n', `castFireballs, ${stir},\n`);
  expect(cli('run', folder, '--replay', file)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^The run differs from the replay, first in tick 120: (\w+\.\w+|random)/),
  });
});

test('sweep runs a grid over seeds, and writes a table, CSV and charts with the counters', () => {
  const [csv, html] = ['csv', 'html'].map((ending) => join(scratch, `sweep.${ending}`));
  const vary = ['--vary', 'bots.castRate=0..1:3', '--vary', 'bots.count=2,8'];
  const { stdout } = cli(
    'sweep',
    'arena',
    '--state=play',
    '--set=calmTime=0',
    '--seeds=2',
    ...vary,
    '--csv',
    csv,
    '--html',
    html,
  );
  const [head, ...rows] = stdout
    .trim()
    .split('\n')
    .map((line) => line.split(/ {2,}/));
  expect(rows.map((row) => row.slice(0, 2).join())).toEqual(['0,2', '0,8', '0.5,2', '0.5,8', '1,2', '1,8']);
  expect(rows.map((row) => row[head.indexOf('hits')] > 0)).toEqual([false, false, true, true, true, true]);
  expect(readFileSync(csv, 'utf8').trim().split('\n')).toHaveLength(13);
  expect(readFileSync(html, 'utf8')).toContain('<figcaption>hits</figcaption>');
});

test('two new projects of one name are two games, each with its own styles and save', async () => {
  const names = [];
  for (const parent of ['José', 'Zoë']) {
    const folder = join(scratch, parent, 'My Game');
    expect(cli('new', folder).status).toBe(0);
    const read = (file) => readFileSync(join(folder, file), 'utf8');
    const [name] = /(?<=name: ')my-game-\w{6}(?=')/.exec(read('game.ts'));
    expect([
      read('style.css').includes(`[data-game='${name}']`),
      JSON.parse(read('saves/first.save.json')).game,
    ]).toEqual([true, name]);
    expect(read('art/jar.svg')).toBe(readFileSync('games/starter/art/jar.svg', 'utf8'));
    names.push(name);
  }
  expect(names[0]).not.toBe(names[1]);
});

test.each([
  [['--port', '70000'], '--port is from 0 to 65535'],
  [['--rooms', '0'], '--rooms is 1 or more'],
  [['--host', ''], '--host needs an address'],
])('relay refuses %j', (options, message) => {
  expect(cli('relay', ...options)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
