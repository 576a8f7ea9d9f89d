import { cellOf, centreOf, findFreeCell, isFree, WALL, WAYS } from '../board.ts';
import { Head } from '../kinds.ts';
import type { SnakeTick } from '../setup.ts';

/** How many places are tried for a snake before one that is less than ideal will do. */
const TRIES = 60;
/** In views from the camera's centre. Any further, and the player would move in an ever emptier ring. */
const AWAY = 0.65;
/** The free cells that a player who hatches again would like ahead. */
const RUNWAY = 5;

/** Replaces the snakes that died in this tick, so that no tick ends with fewer. */
export function refillPit(tick: SnakeTick): void {
  const { world, config, variables, random } = tick;
  const heads = world.pool(Head);
  if (config.player.respawns && !heads.get(variables.player)) respawnPlayer(tick);
  const players = heads.get(variables.player) ? 1 : 0;
  for (let missing = config.rivals.count + players - heads.alive; missing > 0; missing--) {
    const place = findNest(tick);
    if (!place) return;
    heads.add({ ...place, way: random.below(WAYS.length) });
  }
}

/** A free place, and once the game is under way, one out of view. */
function findNest(tick: SnakeTick) {
  const { camera, ticks } = tick.world;
  for (let tries = 1; ; tries++) {
    const cell = findFreeCell(tick);
    if (cell === WALL) return undefined;
    const place = centreOf(tick, cell);
    const isFar =
      Math.abs(place.x - camera.x) > camera.width * AWAY || Math.abs(place.y - camera.y) > camera.height * AWAY;
    if (isFar || ticks === 0 || tries === TRIES) return place;
  }
}

/** Hatches the player in view, along the longest clear run that a few tries find. */
function respawnPlayer(tick: SnakeTick): void {
  const { world, config, effects, random } = tick;
  const { left, top, right, bottom, x, y } = world.camera;
  let best = { x, y, way: 0 };
  let longest = 0;
  for (let tries = 0; tries < TRIES && longest < config.snake.length + RUNWAY; tries++) {
    const nest = { x: random.between(left, right), y: random.between(top, bottom), way: random.below(WAYS.length) };
    let run = 0;
    while (isFree(tick, cellOf(tick, nest, nest.way, run))) run++;
    if (run > longest) [best, longest] = [nest, run];
  }
  const { respawnWait } = config.player;
  const head = world.pool(Head).add({ ...best, human: 1, progress: -respawnWait / config.snake.stepTime });
  if (!head?.alive) return;
  head.blink(respawnWait);
  effects.burst('stars', head.x, head.y, { scale: 1.4, speed: 2 });
  effects.sound('hatch');
}
