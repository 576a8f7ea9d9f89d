// The parts of threading that need no thread.
import { expect, test } from 'vitest';
import { ChangeLog, readLog } from '../../engine/sim/ranges/change-log.ts';
import { JobBoard, LaneValue } from '../../engine/sim/threads/job-board.ts';
import { Rest } from '../../engine/sim/threads/rest.ts';

test('the log of changes goes round, and never over what a helper has yet to read', () => {
  const [board, log] = [new JobBoard(new SharedArrayBuffer(JobBoard.bytesFor(2)), 2, () => 0), new ChangeLog()];
  const { values } = board.lanes[1];
  let [written, read] = [0, 0];
  for (let round = 0; round < 3; round++) {
    while (log.append(board, 'tiles', Array(9000).fill(written))) written++;
    readLog(log.ring, values[LaneValue.logRead], log.end, (key, changes) =>
      expect([key, changes.length, new Set(changes)]).toEqual(['tiles', 9000, new Set([read++])]),
    );
    values[LaneValue.logRead] = log.end;
  }
  expect([read, log.end > log.ring.length * 2]).toEqual([written, true]);
});

/** The share of 60 s in which helpers work, if each job's busiest thread does this share of it. */
function workingShare(busiestShareAt) {
  const rest = new Rest();
  let worked = 0;
  for (let now = 0; now < 60_000; now += 10) {
    rest.review(now);
    if (!rest.isResting) rest.noteJob(10, busiestShareAt(now));
    worked += Number(!rest.isResting) / 6000;
  }
  return worked;
}

test('helpers rest while they only take turns with the tick, and come back when a core is free', () => {
  expect(workingShare(() => 0.55)).toBeCloseTo(1);
  expect(workingShare(() => 0.97)).toBeLessThan(0.03);
  expect(workingShare((now) => (now < 30_000 ? 0.97 : 0.55))).toBeGreaterThan(0.43);
});
