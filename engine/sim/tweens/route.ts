import { atan2, hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';

/** A path as a tween follows it: for each point its x, its y, and the length up to it. */
export type Route = Float64Array;

export function routeOf(points: readonly Point[]): Route {
  const values: number[] = [];
  for (const { x, y } of points) {
    const step = values.length > 0 ? hypot(x - values.at(-3)!, y - values.at(-2)!) : 0;
    if (values.length === 0 || step !== 0) values.push(x, y, (values.at(-1) ?? 0) + step);
  }
  return Float64Array.from(values.length === 3 ? [...values, ...values] : values);
}

/** Where the stretch begins on which a length along the route lies. The first and the last go on past the ends. */
export function stretchAt(route: Route, length: number): number {
  let low = 0;
  for (let high = route.length / 3 - 2; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (route[middle * 3 + 2] <= length) low = middle;
    else high = middle - 1;
  }
  return low * 3;
}

export function headingAt(route: Route, stretch: number, way: number): number {
  return atan2((route[stretch + 4] - route[stretch + 1]) * way, (route[stretch + 3] - route[stretch]) * way);
}

/** The routes that tweens follow, each once. */
export class Routes {
  all: Route[] = [];
  private numbers = new Map<string, number>();

  numberOf(route: Route): number {
    const key = route.join();
    if (!this.numbers.has(key)) this.numbers.set(key, this.all.push(route) - 1);
    return this.numbers.get(key)!;
  }

  /** Forgets all but those whose earlier numbers are given to the function that it returns, which gives their new ones. */
  renew(): (earlier: number) => number {
    const [{ all }, numbers] = [this, [] as number[]];
    this.restore([]);
    return (earlier) => (numbers[earlier] ??= this.numberOf(all[earlier]));
  }

  restore(routes: readonly Route[]): void {
    [this.all, this.numbers] = [[], new Map()];
    for (const route of routes) this.numberOf(route);
  }
}
