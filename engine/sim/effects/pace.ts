import { checkNumber } from '../../config/input-error.ts';
import { clamp } from '../basics/math.ts';

const [LEAST_SPEED, LONGEST_STOP] = [0.01, 2];

/** How long the clock takes over each tick. The ticks stay the same, so input waits by itself and no result changes. */
export class Pace {
  /** The share of the usual speed, and for how many more seconds on the screen. */
  slow?: { speed: number; left: number };
  private stop = 0;
  private dt = 0;

  /** How many times as long as usual the tick that has just run is to last. */
  get stretch(): number {
    return this.dt > 0 ? 1 / (this.slow?.speed ?? 1) + this.stop / this.dt : 1;
  }

  hitStop(seconds: number): void {
    this.stop = clamp(checkNumber('seconds', seconds), this.stop, LONGEST_STOP);
  }

  slowMotion(speed: number, seconds: number): void {
    this.slow = { speed: clamp(checkNumber('speed', speed), LEAST_SPEED, 1), left: seconds };
  }

  /** `dt` is 0 in a frozen world. */
  beginTick(dt: number): void {
    const { slow } = this;
    const left = slow ? slow.left - dt / slow.speed : 0;
    [this.stop, this.dt, this.slow] = [0, dt, left > 1e-9 ? { speed: slow!.speed, left } : undefined];
  }

  restore(slow?: Pace['slow']): void {
    [this.stop, this.slow] = [0, slow];
  }
}
