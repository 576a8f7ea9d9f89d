import { expect, test, vi } from 'vitest';
import { Viewpoint } from '../../engine/player/screen/viewpoint.ts';

vi.stubGlobal('matchMedia', () => ({ matches: false }));

test.each(
  [30, 60, 75, 144].flatMap((hertz) => [
    [hertz, 60],
    [hertz, 25],
  ]),
)(
  'at %d frames and %d ticks a second, with snapshots late by turns, a steady camera moves evenly at its speed',
  (hertz, tickRate) => {
    const viewpoint = new Viewpoint({ width: 100, height: 100 });
    const period = 1000 / tickRate;
    const placeAt = (tick) => ({ x: 50 + tick * period, y: 50, zoom: 1 }); // a pixel a millisecond
    const places = Array.from({ length: hertz * 4 }, (_, frame) => {
      const now = 1003 + (frame * 1000) / hertz;
      const due = Math.floor(now / period);
      const tick = now - due * period < 2 + (due % 3) * 2 ? due - 1 : due;
      const camera = { ...placeAt(tick), previous: placeAt(tick - 1) };
      viewpoint.advance(
        { tick, camera, period, dueAt: tick * period, running: true, dt: 1, world: { width: 1e6, height: 100 } },
        now,
      );
      return viewpoint.sight.x;
    }).slice(hertz);
    const errors = places.slice(1).map((x, frame) => Math.abs(x - places[frame] - 1000 / hertz));
    expect(Math.max(...errors)).toBeLessThan(1); // snapping to ticks is off by up to a whole period
  },
);
