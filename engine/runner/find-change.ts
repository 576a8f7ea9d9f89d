// Who changed this? The search goes back from checkpoint to checkpoint, and simulates again only the latest stretch and the first
// at whose start the value is another.

import type { Run } from '../history/run.ts';
import type { Probe, Finding, Change } from '../protocol/probes.ts';
import { numberOf, valueOf } from './probes.ts';

/** Leaves the run just after the tick that it found, or else at `last`. */
export function* findChange(run: Run, probe: Probe, last: number): Generator<void, Finding> {
  const { first } = run.timeline;
  const starts = [...new Set([first, ...run.checkpoints.ticks])].filter((tick) => tick < last).reverse();
  yield* run.seek(last);
  const now = numberOf(run.simulation, probe);
  let passedOver: Finding['passedOver'];
  for (const [index, start] of starts.entries()) {
    const end = starts[index - 1] ?? last;
    yield* run.seek(start);
    yield;
    if (index > 0 && Object.is(numberOf(run.simulation, probe), now)) {
      passedOver = [start + 1, passedOver?.[1] ?? end];
      continue;
    }
    const found = yield* trace(run, probe, end);
    if (!found) continue;
    yield* run.seek(found.tick);
    return { ...found, passedOver };
  }
  yield* run.seek(last);
  return { changes: [], passedOver };
}

/** Simulates up to `end`, and reads the value whenever one of the game's functions ends. Gives the last tick that left it another. */
function* trace(run: Run, probe: Probe, end: number): Generator<void, { tick: number; changes: Change[] } | undefined> {
  const { simulation } = run;
  let seen = { number: numberOf(simulation, probe), value: valueOf(simulation, probe) };
  let changes: Change[] = [];
  let found;
  function look(by: string): void {
    const number = numberOf(simulation, probe);
    if (Object.is(number, seen.number)) return;
    const [value, earlier] = [valueOf(simulation, probe), changes.at(-1)];
    if (earlier?.by === by) earlier.to = value;
    else changes.push({ by, from: seen.value, to: value });
    seen = { number, value };
  }
  while (simulation.ticks < end) {
    const before = seen.number;
    changes = [];
    simulation.calls.onTurn = look;
    try {
      run.advance();
    } finally {
      simulation.calls.onTurn = undefined;
    }
    simulation.effects.clearPending();
    if (!Object.is(seen.number, before)) found = { tick: simulation.ticks, changes };
    yield;
  }
  return found;
}
