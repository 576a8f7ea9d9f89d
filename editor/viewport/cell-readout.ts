import type { RunPort } from '../../engine/player/game-port.ts';
import type { Point } from '../scene/geometry.ts';

const written = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(4)));

/** The grids' values under the pointer. It asks the worker again whenever the pointer or the snapshot is another, one call at a time. */
export class CellReadout {
  private text = '';
  private asked?: [Point, unknown];
  private isAsking = false;

  constructor(private readonly run: RunPort) {}

  describe(point: Point): string {
    const { run, asked } = this;
    if (run.game.vocabulary.grids.size === 0) return '';
    if (!this.isAsking && (asked?.[0] !== point || asked[1] !== run.snapshot)) {
      [this.asked, this.isAsking] = [[point, run.snapshot], true];
      void run
        .call('cellsAt', point)
        .catch(() => []) // a worker that is lost says so itself
        .then(
          (values) =>
            ([this.text, this.isAsking] = [
              values.map(([name, value]) => `${name} ${written(value)} · `).join(''),
              false,
            ]),
        );
    }
    return this.text;
  }
}
