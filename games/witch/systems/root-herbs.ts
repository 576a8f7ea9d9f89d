import { clamp, hypot, type Point } from 'emberfield/sim';
import { Herb, Obstacle, Witch } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** The radius of a circle around her body, with some room to spare. */
const ROOM = 25;
/** The world's edge keeps her centre this far off. */
const EDGE = 40;
/** From there she still reaches a herb that is this far off the edge. */
const MARGIN = 10;
/** The pixels between two places that the search tries, and how many such steps away counts as open forest. */
const STEP = 16;
const OPEN_AFTER = 30;
/** A trunk within `radius` of the point this far below a herb has its leaves over it. */
const LEAVES = { below: 85, radius: 60 };

/** Moves each new herb into the world, and a wild one towards the witch until she can reach it. One placed by hand stays. */
export function rootHerbs(tick: WitchTick): void {
  const { world, variables } = tick;
  const herbs = world.pool(Herb);
  const { x, y, wild, rooted } = herbs.columns;
  variables.sown ||= herbs.count > 0;
  for (let row = 0; row < herbs.count; row++) {
    if (rooted[row]) continue;
    const witch = world.pool(Witch).first() ?? world.camera;
    const edge = wild[row] ? EDGE : MARGIN;
    const place = { x: clamp(x[row], edge, world.width - edge), y: clamp(y[row], edge, world.height - edge) };
    for (let way = hypot(witch.x - place.x, witch.y - place.y); wild[row] && way > STEP; way -= STEP) {
      if (!isHidden(tick, place) && isReachable(tick, place, witch)) break;
      place.x += ((witch.x - place.x) * STEP) / way;
      place.y += ((witch.y - place.y) * STEP) / way;
    }
    herbs.teleport(row, place.x, place.y);
    rooted[row] = 1;
  }
}

function isHidden({ collisions }: WitchTick, { x, y }: Point): boolean {
  return collisions.within(Obstacle, x, y + LEAVES.below, LEAVES.radius).count > 0;
}

/** Floods outwards through the gaps that she fits, until it meets her or open forest. At most 3,721 queries. */
function isReachable({ world, collisions }: WitchTick, from: Point, witch: Point): boolean {
  const seen = new Set<number>();
  const waiting = [[0, 0]];
  for (let cell = waiting.pop(); cell; cell = waiting.pop()) {
    const [across, down] = cell;
    const key = across * 4 * OPEN_AFTER + down;
    if (seen.has(key)) continue;
    seen.add(key);
    const [x, y] = [from.x + across * STEP, from.y + down * STEP];
    if (x < EDGE || y < EDGE || x > world.width - EDGE || y > world.height - EDGE) continue;
    if (collisions.within(Obstacle, x, y, ROOM).count > 0) continue;
    if (Math.max(Math.abs(across), Math.abs(down)) === OPEN_AFTER || hypot(witch.x - x, witch.y - y) < ROOM)
      return true;
    waiting.push([across, down - 1], [across, down + 1], [across - 1, down], [across + 1, down]);
  }
  return false;
}
