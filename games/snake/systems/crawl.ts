import { TAU } from 'emberfield/sim';
import { cellOf, WAYS } from '../board.ts';
import { Segment, type Snake } from '../kinds.ts';
import type { SnakeTick } from '../setup.ts';
import { SKINS } from '../skins.ts';

/** Moves a snake one cell. Only its ends change, so a long snake costs no more than a short one. */
export function crawl(tick: SnakeTick, head: Snake, way: number, grows: boolean): void {
  const { config, variables } = tick;
  variables.cells[cellOf(tick, head)] = 0;
  const neck = layNeck(tick, head, grows);
  if (neck) {
    const skin = SKINS[head.skin];
    const isFull = head.showing === skin.chewing;
    if (way === head.way) neck.show(isFull ? skin.fullStraight : skin.straight);
    else neck.show(isFull ? skin.fullCorner : skin.corner);
    neck.angle = (way * TAU) / 4;
    neck.flipY = Number(way === (head.way + 3) % 4);
    tick.world.pool(Segment).get(head.tail)?.show(skin.tail);
  }

  head.way = way;
  head.angle = (way * TAU) / 4;
  head.x += WAYS[way].x * config.board.cell;
  head.y += WAYS[way].y * config.board.cell;
  variables.cells[cellOf(tick, head)] = head.handle;
}

/** Fills the cell that the head is leaving: with a new segment if the snake grows, or else with its tail. */
function layNeck(tick: SnakeTick, head: Snake, grows: boolean) {
  const segments = tick.world.pool(Segment);
  const added = grows ? segments.add({ x: head.x, y: head.y }) : undefined;
  const neck = added ?? segments.get(head.tail);
  if (!neck) return undefined;

  const oldNeck = segments.get(head.neck);
  if (oldNeck) oldNeck.next = neck.handle;
  else head.tail = neck.handle;
  head.neck = neck.handle;

  if (added) head.length++;
  else {
    head.tail = neck.next;
    neck.next = 0;
    tick.variables.cells[cellOf(tick, neck)] = 0;
    neck.teleport(head.x, head.y);
    tick.variables.cells[cellOf(tick, neck)] = neck.handle;
  }
  return neck;
}
