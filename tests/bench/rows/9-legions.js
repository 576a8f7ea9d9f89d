import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { besideC } from '../beside-c.js';
import { frameSampler, openGame, waitForFrames } from '../frames.js';
import { slowTicks } from '../report.js';
import { ticksOf, timeCalls } from '../ticks.js';

const SCENE = JSON.parse(readFileSync('games/legions/scenes/battle.scene.json', 'utf8'));
const SIZE = SCENE.config['company.size'];
const startBattle = (lab, options) =>
  lab.start('legions', { scene: 'battle', set: { 'company.size': lab.tiny ? 10 : SIZE }, ...options });
const soldiersOf = (game) => game.pool({ name: 'unit' }).count;

/** Half way through the 1,800 ticks that are timed, the player sends the whole blue host into the red one. */
function withOrder(lab, game) {
  return () => {
    const { tick } = game.context;
    if (tick === lab.times(1100) - 1) game.press('Digit4');
    if (tick === lab.times(1100)) game.send('order', { from: { x: 6500, y: 3072 }, slack: -12 });
  };
}

const battle = (threads, most) => ({
  id: `legions-battle-${threads}`,
  async measure(lab) {
    const game = await startBattle(lab, { threads });
    const first = soldiersOf(game);
    const work = `\`battle\`, 1,800 ticks${threads > 1 ? ', two threads' : ''}`;
    const result = await besideC(lab, { work, rounds: 9, most }, ticksOf(game, lab.times(200), withOrder(lab, game)));
    if (result.skipped) return result;
    const ordered = game.entities('company').filter(({ isLed }) => isLed);
    assert.ok(lab.tiny || ordered.reduce((sum, { strength }) => sum + strength, 0) > 40_000, 'no host was ordered');
    assert.ok(
      lab.tiny || (first >= 100_000 && soldiersOf(game) < first - 3000 && soldiersOf(game) > first / 2),
      'no battle',
    );
    assert.ok(lab.tiny || game.snapshot().threads.running === threads, 'another number of threads ran');
    return [
      result,
      ...(threads > 1 ? [] : [slowTicks('`battle`, 99th percentile tick, with an order to 50,000', result.ours, 1.6)]),
    ];
  },
});

/** The same battle with companies so many times as large, on a map that is as much larger, through a camera as much further out that still draws each soldier's picture. */
function enlarged(times, size) {
  const scale = Math.sqrt(times);
  const place = ({ x, y, ...rest }) => ({ ...rest, x: x * scale, y: y * scale });
  return {
    ...SCENE,
    world: { width: SCENE.world.width * scale, height: SCENE.world.height * scale },
    camera: { ...place(SCENE.camera), zoom: SCENE.camera.zoom / scale },
    config: { ...SCENE.config, 'company.size': size * times, 'look.far': 7.5 / scale },
    entities: SCENE.entities.map(place),
    tiles: { ...SCENE.tiles, size: SCENE.tiles.size * scale },
  };
}

/** A copy of Legions that is isometric, and whose soldiers take their frames from `face`. */
function isometricLegions(lab) {
  const folder = join(lab.scratch, 'isometric-legions');
  cpSync('games/legions', folder, { recursive: true });
  function change(file, from, to) {
    const text = readFileSync(join(folder, file), 'utf8');
    assert.ok(text.includes(from), `${file} no longer has ${from}`);
    writeFileSync(join(folder, file), text.replace(from, to));
  }
  change('game.ts', 'defineGame, move,', 'defineGame, face, isometric, move,');
  change('game.ts', 'players: 2,', 'players: 2, projection: isometric(),');
  change('game.ts', 'fight, fade]', "fight, fade, face(Unit, { sheet: 'turning', directions: 8 })]");
  change('kinds.ts', 'defineKind, f32,', 'defineKind, f32, facing,');
  change('kinds.ts', 'order: u8,', 'order: u8, ...facing,');
  change(
    'assets.ts',
    'images: {',
    `images: { turning: { file: '<svg width="110" height="176"/>', columns: 5, rows: 8 },`,
  );
  change('systems/companies.ts', '`${company.breed}/0`', "'turning/0'");
  change('systems/soldiers.ts', ' && units.showing(row) === POSES[own][0]', '');
  change('systems/soldiers.ts', 'if (units.showing(row) !== pose) units.show(row, pose);', '');
  return folder;
}

const slanted = {
  id: 'legions-isometric',
  async measure(lab) {
    const set = { 'company.size': lab.tiny ? 10 : SIZE };
    const games = [await lab.start(isometricLegions(lab), { scene: 'battle', set }), await startBattle(lab)];
    const [ours, theirs] = await lab.interleave(5, ...games.map((game) => ticksOf(game, lab.times(120))));
    const [own, plain] = games.map((game) => game.snapshot().sprites);
    assert.ok(lab.tiny || own > plain * 0.7, `${own} sprites are in view, beside ${plain}`);
    return { work: '`battle`, isometric and with facing', ours, label: 'as it is', theirs, goal: { most: 1.15 } };
  },
};

const tenfold = {
  id: 'legions-tenfold',
  async measure(lab) {
    const games = [];
    for (const times of [10, 1])
      games.push(await lab.start('legions', { scene: enlarged(times, lab.tiny ? 10 : SIZE) }));
    for (const game of games) game.step(lab.times(480));
    assert.ok(lab.tiny || games.every((game) => game.context.variables.slain[0] > 0), 'they do not fight');
    const [ours, theirs] = await lab.interleave(4, ...games.map((game) => ticksOf(game, lab.times(36))));
    const most = [];
    for (const size of lab.tiny ? [20, 10] : [SIZE, SIZE / 10]) {
      const page = await openGame(lab, `game=legions&scene=battle&backend=webgl2&set=company.size=${size}`);
      const calls = [];
      for (let look = 0; look < lab.times(8); look++) {
        await page.evaluate((ticks) => emberfield.step(ticks), lab.times(120));
        await waitForFrames(page, 0);
        calls.push(await page.evaluate(() => window.drawCalls));
      }
      most.push([Math.max(...calls)]);
      await page.close();
    }
    return [
      { work: '`battle` with ten times the soldiers', ours, label: 'as it is', theirs, goal: { most: 13 } },
      {
        work: '`battle`, most draw calls',
        unit: 'calls',
        ours: most[0],
        label: 'with a tenth',
        theirs: most[1],
        goal: { most: 1 },
      },
    ];
  },
};

const MINIMAP = { id: 0, zoom: 1, across: 256, layers: ['ground', 'water', 'units', 'woods', 'air', 'pins'] };
const MINIMAP_EVERY = 20;

const minimap = {
  id: 'legions-minimap',
  async measure(lab) {
    const games = [await startBattle(lab), await startBattle(lab)];
    const { width, height } = SCENE.world;
    const others = [{ ...MINIMAP, sight: { x: width / 2, y: height / 2, width, height } }];
    // A sample is the mean of a whole round of ticks, since the minimap is packed with only one of them.
    const side = (game, hasMap) => () =>
      timeCalls(lab.times(3), () => {
        for (let tick = 0; tick < MINIMAP_EVERY; tick++) game.step().snapshot(hasMap && tick === 0 ? { others } : {});
      }).map((ms) => ms / MINIMAP_EVERY);
    const [ours, theirs] = await lab.interleave(8, side(games[0], true), side(games[1], false));

    const page = await openGame(
      lab,
      `game=legions&scene=battle&backend=webgl2${lab.tiny ? '&set=company.size=10' : ''}`,
    );
    const sample = await frameSampler(page, lab.times(MINIMAP_EVERY * 2 - 3));
    const frames = (display) => async () => {
      await page.locator('.legions-map').evaluate((map, display) => (map.style.display = display), display);
      await page.waitForFunction((count) => emberfield.port.run.snapshot.others.length === count, display ? 0 : 1);
      return (await sample()).script;
    };
    const [shown, hidden] = await lab.interleave(7, frames(''), frames('none'));
    return [
      { work: '`battle` with its minimap, mean tick', ours, label: 'without', theirs, goal: { most: 1.1 } },
      {
        work: '`battle` with its minimap, main thread',
        ours: shown,
        label: 'without',
        theirs: hidden,
        goal: { most: 1.1 },
      },
    ];
  },
};

export default [battle(1, 5), battle(2, 3), slanted, tenfold, minimap];
