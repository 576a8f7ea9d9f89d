import { cellOf, foodIn, isDeadly } from '../board.ts';
import { Head, type Snake } from '../kinds.ts';
import { crumble } from '../pit/crumble.ts';
import { chooseWay } from '../pit/steer.ts';
import type { SnakeTick } from '../setup.ts';
import { SKINS } from '../skins.ts';
import { crawl } from './crawl.ts';
import { takeTurn } from './obey-player.ts';

/** Nine ninths may add up to a hair under 1, which must not make a step a tick late. */
const DUE = 1 - 1e-9;

/** Each snake keeps its own time, so a crowd's steps are spread evenly over the ticks. */
export function moveSnakes(tick: SnakeTick): void {
  const heads = tick.world.pool(Head);
  const { progress } = heads.columns;
  const share = tick.dt / tick.config.snake.stepTime;
  for (let row = 0; row < heads.count; row++) {
    progress[row] += share;
    for (; progress[row] >= DUE && heads.isAlive(row); progress[row]--) step(tick, heads.at(row));
  }
}

function step(tick: SnakeTick, head: Snake): void {
  const { config, variables } = tick;
  const way = head.human ? takeTurn(tick, head) : chooseWay(tick, head);
  const ahead = cellOf(tick, head, way, 1);
  const isOwnTail = head.length > 1 && variables.cells[ahead] === head.tail;
  if (isDeadly(tick, ahead) && !isOwnTail) return crash(tick, head);

  const food = foodIn(tick, ahead);
  food?.destroy();
  const mayGrow = head.human === 1 || head.length < config.rivals.longest;
  crawl(tick, head, way, food !== undefined && mayGrow);

  const skin = SKINS[head.skin];
  head.show(food ? skin.chewing : foodIn(tick, cellOf(tick, head, way, 1)) ? skin.gaping : skin.face);
  if (food && head.human) score(tick, head);
}

function score({ config, variables, effects }: SnakeTick, head: Snake): void {
  variables.score += config.food.score;
  head.flash(0.06);
  effects.burst('juice', head.x, head.y);
  effects.burst('stars', head.x, head.y, { tint: 0xffe98a });
  effects.sound('eat', { pitch: 1 + (head.length % 8) / 16 });
}

function crash(tick: SnakeTick, head: Snake): void {
  if (!head.human || tick.config.player.respawns) return crumble(tick, head);
  head.show(SKINS[head.skin].dazed);
  head.flash(0.25);
  tick.world.camera.shake(8, 0.4);
  head.progress = 0;
  tick.effects.sound('crash');
  tick.states.push('over');
}
