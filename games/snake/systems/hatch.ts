import { cellOf, foodIn, isDeadly, settle } from '../board.ts';
import { Head } from '../kinds.ts';
import { chooseSkin } from '../pit/choose-skin.ts';
import { bestWay } from '../pit/steer.ts';
import { NO_WAY, type SnakeTick } from '../setup.ts';
import { SKINS } from '../skins.ts';
import { crawl } from './crawl.ts';

/** A new head crawls out to its full length at once, so its tail lies where it was placed. */
export function hatch(tick: SnakeTick, row: number): void {
  const { world, config, variables, random } = tick;
  const head = world.pool(Head).at(row);
  settle(tick, head);
  if (!head.alive) return;
  head.way %= 4;
  head.skin %= SKINS.length;
  head.length = 1;
  if (head.human) {
    variables.player = head.handle;
    variables.firstTurn = variables.secondTurn = NO_WAY;
    world.camera.follow(head.handle, { lag: 0.35 });
  } else {
    head.progress = random.next();
    head.skin ||= chooseSkin(tick, head);
  }

  const length = head.human ? config.snake.length : config.rivals.length;
  for (let cells = 1; cells < length; cells++) {
    const goesStraight = head.human && !isDeadly(tick, cellOf(tick, head, head.way, 1));
    const way = goesStraight ? head.way : bestWay(tick, head);
    const ahead = cellOf(tick, head, way, 1);
    if (isDeadly(tick, ahead)) break;
    foodIn(tick, ahead)?.destroy();
    crawl(tick, head, way, true);
  }
  head.show(SKINS[head.skin].face, random.between(0, 2));
}
