import { atan2, cos, eachRange, sin, type RangeTick } from 'emberfield/sim';
import { Alien, Bomb, Ship } from '../kinds.ts';
import { PATTERNS, type Pattern } from '../patterns.ts';
import type { SpaceTick } from '../setup.ts';

/** Fires an alien's next volley as if it had left `age` seconds ago. */
function fireVolley({ world, config }: RangeTick<SpaceTick>, gunner: number, pattern: Pattern, age: number): void {
  const { x, y, volleys } = world.pool(Alien).columns;
  const target = world.pool(Ship).first() ?? world.camera;
  const bombs = world.pool(Bomb);
  const { aimX, aimY, fuse } = bombs.columns;
  const toShip = atan2(target.y - y[gunner], target.x - x[gunner]);
  const flown = config.bomb.speed * age;
  const volley = volleys[gunner]++;
  if (age >= config.barrage.fuse) return;
  for (let bomb = 0; bomb < pattern.bombs; bomb++) {
    const angle = pattern.angle(bomb, volley, toShip);
    const across = cos(angle) * pattern.pace(bomb);
    const down = sin(angle) * pattern.pace(bomb);
    const row = bombs.spawn(x[gunner] + across * flown, y[gunner] + down * flown);
    if (row < 0) return;
    bombs.show(row, pattern.sprite);
    aimX[row] = across;
    aimY[row] = down;
    fuse[row] = config.barrage.fuse - age;
  }
}

/** Fires every volley that fell due in the last `seconds`. */
function fireFor(tick: RangeTick<SpaceTick>, first: number, end: number, seconds: number): void {
  const { x, y, pattern, loaded } = tick.world.pool(Alien).columns;
  for (let row = first; row < end; row++) {
    if (pattern[row] === 0) continue;
    const own = PATTERNS[(pattern[row] - 1) % PATTERNS.length];
    const rate = tick.config.barrage.rate / own.period;
    loaded[row] += seconds * rate;
    while (rate > 0 && loaded[row] >= 1) {
      loaded[row]--;
      fireVolley(tick, row, own, loaded[row] / rate);
      tick.effects.sound('volley', { x: x[row], y: y[row] });
    }
  }
}

export const fireBarrages = eachRange<SpaceTick>(Alien, function fireBarrages(tick, first, end) {
  fireFor(tick, first, end, tick.dt);
});

/** Fills the sky as if the carriers had been firing all along. */
export function warmUpBarrages(tick: SpaceTick): void {
  fireFor(tick, 0, tick.world.pool(Alien).count, tick.config.barrage.fuse);
}
