// A stretch of a run that another worker simulates, so that the game itself stays playable.
import type { RunCheckpoint } from '../history/checkpoints.ts';
import { isKeptData } from '../formats/kept-data.ts';
import { noHashes } from '../history/recording/hash-log.ts';
import { TimingSum, measuresOf } from '../profile/timings.ts';
import type { Excerpt, TrialPlan, TrialProgress } from '../protocol/trials.ts';
import type { Game } from '../sim/game/game.ts';
import { numberOf } from './probes.ts';
import { Runner } from './runner.ts';

/** A trial reports after this many milliseconds of work. */
const SLICE_MS = 150;

/** History's arrays may lie in shared memory, which it will use again. */
function detached<Value>(value: Value): Value {
  if (ArrayBuffer.isView(value)) return (value as unknown as Uint8Array).slice() as Value;
  if (Array.isArray(value)) return value.map(detached) as Value;
  if (value?.constructor !== Object || isKeptData(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, detached(part)])) as Value;
}

export function excerptOf(runner: Runner, tick: number): Excerpt {
  const { files, start, origin, kindIds, timeline, player } = runner;
  const kept = runner.checkpoints.latest(({ ticks, applied }) => ticks < tick || (ticks === tick && applied === 0));
  return {
    files,
    recording: { start, origin, kindIds, ...timeline.recording(), hashes: noHashes() },
    checkpoint: kept && ({ ...kept, run: detached(kept.run), world: detached(kept.world) } as RunCheckpoint),
    player,
  };
}

export class Trial {
  private readonly runner: Runner;
  private readonly sum = new TimingSum();

  constructor(
    game: Game,
    { files, recording, checkpoint, player }: Excerpt,
    private readonly plan: TrialPlan,
  ) {
    this.runner = Object.assign(new Runner(game, files, recording), { player });
    if (checkpoint) this.runner.goTo(checkpoint as RunCheckpoint);
  }

  retire(): void {
    this.runner.simulation.retire();
  }

  proceed(): TrialProgress {
    const { runner, plan, sum } = this;
    const { simulation } = runner;
    const samples: number[] = [];
    const progress = (outcome?: TrialProgress['outcome']) => ({
      tick: simulation.ticks,
      samples: Float64Array.from(samples),
      outcome,
    });
    try {
      for (const until = performance.now() + SLICE_MS; simulation.ticks < plan.end;) {
        if (performance.now() > until) return progress();
        if (simulation.ticks === plan.patch?.tick) runner.patch(plan.patch.path, plan.patch.value);
        const timing = runner.advance();
        simulation.effects.clearPending();
        if (timing.tick <= (plan.patch?.tick ?? -1)) continue;
        sum.add(timing);
        samples.push(timing.tick, ...plan.probes.map((probe) => numberOf(simulation, probe, timing)));
      }
      const snapshot = plan.view && { ...runner.pack(new ArrayBuffer(0), plan.view), timings: [], hud: undefined };
      return progress({ measures: measuresOf(sum.summary()), snapshot });
    } catch (error) {
      return progress({ measures: {}, error: (error as Error).message });
    }
  }
}
