import { describeDifference } from '../formats/digests.ts';
import { Runner } from '../runner/runner.ts';

const VIEW = { zoom: 1 };

/**
 * Runs some ticks, with a snapshot before each. Then runs them again with no snapshots, in a new simulation that is restored
 * from a checkpoint, and throws at the first tick that differs.
 */
export function checkRestore(runner: Runner, ticks: number): void {
  const checkpoint = structuredClone(runner.checkpoint());
  const expected = [runner.digests()];
  let buffer = new ArrayBuffer(0);
  for (let done = 0; done < ticks; done++) {
    ({ buffer } = runner.pack(buffer, VIEW));
    const parts = runner.digests().differences(expected[done]);
    if (parts.length > 0)
      throw new Error(
        `hud or draw changed the state, in ${describeDifference({ tick: runner.simulation.ticks, parts })}. They may only read. Move the change into a system.`,
      );
    runner.tick();
    expected.push(runner.digests());
  }

  const second = new Runner(runner.game, runner.files, runner.recording());
  second.goTo(checkpoint);
  expected.forEach((digests, done) => {
    if (done > 0) second.advance();
    const parts = second.simulation.digests().differences(digests);
    if (parts.length > 0)
      throw new Error(
        `After a restore at tick ${checkpoint.ticks}, the run differs in ${describeDifference({ tick: second.simulation.ticks, parts })}. ` +
          'Its rules read something that no checkpoint holds, such as a module variable. Keep that in `variables` or in a field, and let each feature save all of its own.',
      );
  });
  second.simulation.retire();
}
