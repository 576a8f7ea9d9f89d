import { loadBundledGame, loadGame } from 'emberfield/testing';
import { describe, expect, test } from 'vitest';
import { setStick } from '../../../engine/player/input/control-names.ts';
import snake from '../../../games/snake/game.ts';
import { Food, Head, Segment } from '../../../games/snake/kinds.ts';

const start = await loadGame(snake, 'games/snake');
const STEP = 9;

const at = (column, row) => ({ x: column * 25 + 12.5, y: row * 25 + 12.5 });
const cellOf = ({ x, y }) => [(x - 12.5) / 25, (y - 12.5) / 25];
const playerOf = (game) => game.pool(Head).get(game.context.variables.player);
const headOf = (game) => cellOf(playerOf(game));

/** A snake's entities, from its tail to its head. */
function partsOf(game, head = playerOf(game)) {
  const segments = game.pool(Segment);
  const parts = [];
  for (let part = segments.get(head.tail); part; part = segments.get(part.next)) parts.push(part);
  return [...parts, head];
}

/** The player's tail is in column 2 of row 5, so its head is in column 9. Unless some is given, food is far off. */
function garden({ player, others = [], food = [at(31, 23)], set } = {}) {
  const entities = [
    { kind: 'head', human: 1, ...at(2, 5), ...player },
    ...food.map((place) => ({ kind: 'food', ...place })),
    ...others,
  ].map((entity, index) => ({ id: `${index}`, ...entity }));
  return start({ scene: { entities }, state: 'play', set });
}

/** Takes one step for each way. */
function drive(game, ...ways) {
  for (const way of ways) game.press(`Arrow${way}`).step(STEP);
  return game;
}

const KEYS = ['ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowUp'];

/** The key that follows a round trip through every cell: along the rows, and back up the first column. Rows are even. */
function keyOnTour({ x, y }, { columns, rows, cell = 25 }) {
  const [column, row] = [Math.floor(x / cell), Math.floor(y / cell)];
  if (column === 0 && row > 0) return KEYS[3];
  if (row % 2 === 0) return KEYS[column < columns - 1 ? 0 : 1];
  return KEYS[column > 1 || row === rows - 1 ? 2 : 1];
}

describe('the start', () => {
  test('eight cells of 25 px lie in the top row from the left edge, heading right', () => {
    const game = start().press('Space').step();
    expect(partsOf(game).map(({ x, y }) => [x, y])).toEqual(
      [12.5, 37.5, 62.5, 87.5, 112.5, 137.5, 162.5, 187.5].map((x) => [x, 12.5]),
    );
    expect(['head', 'segment', 'food'].map((kind) => game.entities(kind).length)).toEqual([1, 7, 1]);
    expect(game.context.world).toMatchObject({ width: 800, height: 600 });
    expect(headOf(game.step(STEP))).toEqual([8, 0]);
  });

  test('another cell and length keep the tail in the corner', () => {
    const game = start({ state: 'play', set: { 'board.cell': 10, 'snake.length': 3 } });
    expect(partsOf(game).map(({ x, y, size }) => [x, y, size])).toEqual([5, 15, 25].map((x) => [x, 5, 10]));
  });

  test('a snake longer than the row bends to fit', () => {
    expect(partsOf(start({ state: 'play', set: { 'snake.length': 80 } }))).toHaveLength(80);
  });

  test('what a scene places goes to the centre of its cell, or to a free cell if that is taken', () => {
    const game = garden({ food: [{ x: 401, y: 324 }, at(3, 5)], others: [{ kind: 'segment', x: 299, y: 126 }] });
    const [first, second] = game.entities('food').map(cellOf);
    expect(first).toEqual([16, 12]);
    expect(partsOf(game).map(cellOf)).not.toContainEqual(second);
    expect([game.step(2 * STEP).state, headOf(game)]).toEqual(['over', [10, 5]]);
  });
});

describe('moving', () => {
  test('it moves a whole cell every 0.15 s, and not between', () => {
    const game = garden();
    for (let column = 9; column < 30; column++) {
      expect([headOf(game.step(8))[0], headOf(game.step(1))[0]]).toEqual([column, column + 1]);
    }
  });

  test('the step time acts live, and at a tenth of it no cell is skipped', () => {
    const game = garden({ food: [at(12, 5), at(13, 5), at(31, 23)] }).set('snake.stepTime', 0.015);
    expect([headOf(game.step(9)), playerOf(game).length]).toEqual([[19, 5], 10]);
    expect([game.step(60).state, headOf(game)]).toEqual(['over', [31, 5]]);
  });

  test('the body follows the head, with a corner at each bend and a tail at the end', () => {
    const parts = partsOf(drive(garden({ set: { 'snake.length': 5 } }), 'Down', 'Right'));
    expect(parts.map(cellOf).join(' ')).toBe('4,5 5,5 6,5 6,6 7,6');
    expect(parts.map(({ showing }) => showing)).toEqual(['tail-0', 'snakes/0', 'snakes/1', 'snakes/1', 'face-0']);
    expect(parts.map(({ angle }) => Math.round((angle * 180) / Math.PI))).toEqual([0, 0, 90, 0, 0]);
    expect(parts.map(({ flipY }) => flipY)).toEqual([0, 0, 0, 1, 0]);
  });

  test('a step moves one segment, the tail, and leaves the rest alone', () => {
    const game = garden();
    const before = game.entities('segment').map(cellOf);
    expect(game.step(STEP).entities('segment').map(cellOf)).toEqual([[9, 5], ...before.slice(1)]);
  });
});

describe('turning', () => {
  test.each(['ArrowDown', 'KeyS', 'PadDown', 'TiltDown', 'TouchTiltDown', 'SwipeDown'])('%s turns it', (control) => {
    expect(headOf(garden().press(control).step(STEP))).toEqual([9, 6]);
  });

  test('it never turns straight back', () => {
    expect(headOf(drive(garden(), 'Left', 'Down', 'Up'))).toEqual([10, 7]);
  });

  test.each([0, 3])('two quick keys %i ticks apart are taken on successive steps, and never reverse it', (gap) => {
    const game = garden().press('ArrowUp').step(gap).press('ArrowLeft');
    expect([headOf(game.step(STEP - gap)), headOf(game.step(STEP)), game.state]).toEqual([[9, 4], [8, 4], 'play']);
  });

  test('a second key that would undo the first is dropped', () => {
    const game = garden().press('ArrowUp').press('ArrowDown');
    expect([headOf(game.step(2 * STEP)), game.state]).toEqual([[9, 3], 'play']);
  });

  test('a key held from before does not turn it again after another is tapped', () => {
    const game = garden().hold('ArrowDown').step(STEP);
    expect(headOf(game.press('ArrowRight').step(3 * STEP))).toEqual([12, 6]);
  });

  test('a slanted stick turns it the stronger way only, and rolling the stick turns it again', () => {
    const game = garden();
    const bound = Object.values(snake.actions).flat();
    const tilt = (x, y) =>
      setStick((control, value) => bound.includes(control) && game.hold(control, value), 'Stick', x, y);
    tilt(-0.45, 0.85);
    expect(headOf(game.step(2 * STEP))).toEqual([9, 7]);
    tilt(-0.85, 0.45);
    expect(headOf(game.step(STEP))).toEqual([8, 7]);
  });
});

describe('crashing', () => {
  test.each([
    ['right', [], [31, 5]],
    ['top', ['Up'], [9, 0]],
    ['bottom', ['Down'], [9, 23]],
    ['left', ['Down', 'Left'], [0, 6]],
  ])('the %s wall ends the game with the head still on the board', (_, ways, last) => {
    const game = drive(garden(), ...ways);
    game.stepUntil(() => game.state === 'over');
    expect([headOf(game.step(30)), game.snapshot().hud.won]).toEqual([last, false]);
  });

  test('its own body ends the game', () => {
    const game = drive(garden({ set: { 'snake.length': 5 } }), 'Down', 'Left', 'Up');
    expect([game.state, headOf(game)]).toEqual(['over', [5, 6]]);
  });

  test('the cell that the tail is leaving is safe', () => {
    const game = garden({ set: { 'snake.length': 4 } });
    drive(game, 'Down', 'Left', 'Up', 'Right', 'Down', 'Left', 'Up');
    expect([game.state, partsOf(game).map(cellOf).join(' ')]).toEqual(['play', '5,5 5,6 4,6 4,5']);
  });
});

describe('food', () => {
  test('it adds a segment, scores, sounds, and is replaced', () => {
    const game = garden({ food: [at(10, 5)] }).step(STEP);
    const { hud, sounds } = game.snapshot();
    expect([hud.score, hud.length, sounds.map(({ name }) => name)]).toEqual([10, 9, ['eat']]);
    expect([game.pool(Segment).count, cellOf(partsOf(game)[0]), game.pool(Food).count]).toEqual([8, [2, 5], 1]);
  });

  test('it appears only on free cells', () => {
    const game = start({ state: 'play', set: { 'board.columns': 9, 'board.rows': 2, 'food.count': 100 } });
    const cells = game.entities('food').map(cellOf).sort();
    expect(cells.join(' ')).toBe('0,1 1,1 2,1 3,1 4,1 5,1 6,1 7,1 8,0 8,1');
  });

  test('a player who fills the board with the arrow keys wins', () => {
    const board = { columns: 10, rows: 6 };
    const game = start({ set: { 'board.columns': 10, 'board.rows': 6 } });
    game.press('Space').step();
    for (let steps = 0; game.state === 'play' && steps < 3600; steps++) {
      game.press(keyOnTour(playerOf(game), board)).step(STEP);
    }
    expect([game.state, game.snapshot().hud]).toMatchObject(['over', { won: true, length: 60, score: 520 }]);
  });
});

describe('states', () => {
  test('a held P pauses once, and resumes once without pausing again', () => {
    const game = garden().hold('KeyP').step(60);
    expect([game.state, headOf(game)]).toEqual(['paused', [9, 5]]);
    game.release('KeyP').step().hold('KeyP');
    for (let tick = 0; tick < 30; tick++) expect(game.step().state).toBe('play');
    expect(headOf(game)).toEqual([12, 5]);
  });

  test('a restart forgets the score and the queued turns', () => {
    const game = drive(garden({ food: [at(10, 5)] }), 'Right', 'Down', 'Left');
    game.press('ArrowUp').press('ArrowLeft').step(STEP);
    expect(game.state).toBe('over');
    game.press('Space').step();
    expect([game.snapshot().hud.score, headOf(game.step(STEP))]).toEqual([0, [10, 5]]);
  });

  test('classic restores exactly, with turns queued', () => {
    start({ state: 'play' }).press('ArrowDown').press('ArrowRight').step(2).checkRestore();
  });
});

describe('computer snakes', () => {
  const rival = { kind: 'head', ...at(20, 15) };
  const rivalOf = (game) => game.pool(Head).at(1);

  test('a placed one keeps clear of the walls and of itself', () => {
    const game = garden({ others: [rival], set: { 'rivals.length': 4, 'rivals.longest': 4, 'rivals.blunders': 0 } });
    playerOf(game).progress = -1000;
    expect(rivalOf(game.step(3000)).length).toBe(4);
  });

  test('one turns aside for food, and grows', () => {
    const set = { 'rivals.length': 2, 'rivals.blunders': 0, 'rivals.whim': 0, 'rivals.sight': 2 };
    const game = garden({ others: [rival, { kind: 'food', ...at(21, 17) }], set }).step(2 * STEP);
    expect([cellOf(rivalOf(game)), rivalOf(game).length]).toEqual([[21, 17], 3]);
  });

  test('a dead one turns into food where it lay', () => {
    const set = { 'rivals.length': 4, 'rivals.blunders': 1, 'rivals.whim': 0, 'food.remains': 1 };
    const game = garden({ others: [rival], set }).step(10 * STEP);
    expect([game.pool(Head).count, game.pool(Segment).count]).toEqual([1, 7]);
    expect(game.entities('food').map(cellOf).join(' ')).toBe('31,23 28,15 29,15 30,15');
  });
});

describe('pit', async () => {
  const startBundled = await loadBundledGame('snake');

  test('holds 2,000 computer snakes and 50,000 segments on every tick with no input, and restores exactly', () => {
    const game = startBundled({ scene: 'pit' });
    const [heads, segments, foods] = [Head, Segment, Food].map((kind) => game.pool(kind));
    const first = game.entities('head').map(({ id }) => id);
    for (let tick = 0; tick <= 3600; tick++, game.step()) {
      expect([game.state, heads.count, Math.min(segments.count, 50_000)]).toEqual(['play', 2001, 50_000]);
    }
    expect([heads.refused, segments.refused, foods.refused]).toEqual([0, 0, 0]);
    expect(first.filter((id) => !heads.get(id)).length).toBeGreaterThan(500);
    const all = [heads, segments, foods].flatMap((pool) => [...pool].map(({ x, y }) => `${x} ${y}`));
    expect(new Set(all).size).toBe(all.length);
    game.checkRestore();
  });

  test('about a ninth of the snakes step on each tick', () => {
    const game = startBundled({ scene: 'pit' });
    const heads = game.pool(Head);
    for (let tick = 0; tick < 2 * STEP; tick++) {
      const before = game.entities('head');
      game.step();
      const moved = before.filter(({ id, x, y }) => heads.get(id)?.x !== x || heads.get(id)?.y !== y);
      expect(Math.abs(moved.length - 222)).toBeLessThan(60);
    }
  });

  test('the player hatches again in view after a crash, lies still for a second, and is followed', () => {
    const game = startBundled({ scene: 'pit' });
    const { variables, world } = game.context;
    const first = variables.player;
    variables.score = 50;
    game.stepUntil(() => variables.player !== first);
    const { x, y, length } = playerOf(game);
    const distance = () => Math.hypot(world.camera.x - x, world.camera.y - y);
    expect([length, variables.score, distance() < 900]).toEqual([8, 0, true]);
    game.step(60);
    expect([playerOf(game).x, playerOf(game).y, distance() < 60]).toEqual([x, y, true]);
  });

  test('a board with no room for all the snakes stays in play', () => {
    const set = { 'board.columns': 20, 'board.rows': 20, 'rivals.count': 500, 'food.count': 1 };
    expect(startBundled({ scene: 'pit', set }).step(120).state).toBe('play');
  });
});
