import { InputError } from '../../engine/config/input-error.ts';
import { parseRange } from '../../engine/config/typed-text.ts';
import type { ConfigValue } from '../../engine/config/values.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import { roomIn } from '../../engine/protocol/room.ts';
import type { TrialProgress } from '../../engine/protocol/trials.ts';
import type { ViewRequest } from '../../engine/protocol/view.ts';
import type { Session } from '../session/session.ts';
import { Curve, writeSamples } from './curve.ts';

/** One setting of a value, and how the game went with it. */
export interface Attempt {
  value: ConfigValue;
  /** The last tick that it has reached. */
  tick: number;
  /** By the plots' ids. */
  curves: Map<number, Curve>;
  outcome?: TrialProgress['outcome'];
}

export const MOST_ATTEMPTS = 12;

/** The logged input, run from one tick with several settings of a value. It is `sweep` for one moment of one run. */
export class RangeTrial {
  readonly attempts: Attempt[];
  readonly onChange = new Listeners();
  /** The tick that it starts from. */
  readonly tick: number;
  private readonly lifetime = new AbortController();

  /** Throws an InputError if `typed` is no range of that value. */
  constructor(
    private readonly session: Session,
    readonly path: string,
    typed: string,
    readonly ticks: number,
  ) {
    const { game, snapshot } = session.run;
    if (game.settings.get(path)?.restart)
      throw new InputError(
        `${path} waits for a restart, so it would change nothing from here. Use the command line's sweep.`,
      );
    this.tick = snapshot.tick;
    this.attempts = parseRange(game.settings, path, typed, MOST_ATTEMPTS).map((value) => ({
      value,
      tick: this.tick,
      curves: new Map(),
    }));
  }

  get signal(): AbortSignal {
    return this.lifetime.signal;
  }

  /** Resolves once all have ended. */
  async play(view?: ViewRequest): Promise<void> {
    const { session, tick, path } = this;
    const plots = session.plots.all;
    const excerpt = await session.run.call('excerpt', tick);
    const playOne = async (attempt: Attempt) => {
      const patch = { tick, path, value: session.tuner.overrideFor(path, attempt.value) };
      attempt.curves = new Map(plots.map(({ id }) => [id, new Curve(tick + 1)]));
      const follow = ({ samples, ...progress }: TrialProgress) => {
        writeSamples(samples, [...attempt.curves.values()]);
        Object.assign(attempt, progress);
        this.onChange.tell();
      };
      const plan = { probes: plots.map(({ probe }) => probe), end: tick + this.ticks, patch, view };
      await session.trials.play(excerpt, plan, follow, this.signal).catch((error: Error) => {
        if (!this.signal.aborted)
          follow({ tick: attempt.tick, samples: new Float64Array(), outcome: { measures: {}, error: error.message } });
      });
    };
    await Promise.all(this.attempts.map(playOne));
  }

  /** Sets the value from the trial's tick on, which retunes the past if the game has gone on since. */
  async apply({ value }: Attempt): Promise<void> {
    const { run, tuner } = this.session;
    if (roomIn(run.snapshot) === undefined) await run.seek(Math.min(this.tick, run.snapshot.history.end));
    tuner.set(this.path, value);
  }

  close(): void {
    this.lifetime.abort();
  }
}
