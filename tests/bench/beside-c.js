import { startC } from './peers/c.js';
import { startCrowd } from './ticks.js';

/** Times a whole game by turns with C's crowd of 100,000, as a yardstick. Returns the result, which has no samples if there is no compiler. */
export async function besideC(lab, { work, rounds, most }, side) {
  const crowd = await startCrowd(lab, 100_000);
  const peer = startC(lab.scratch, crowd.entities('dot'), crowd.context.world.width);
  if (!peer) return { work, label: 'C', skipped: 'not run: there is no `cc`' };
  const [ours, theirs] = await lab.interleaveOnce(rounds, side, () => peer.time(lab.times(120))).finally(peer.finish);
  return { work, ours, label: "C's `crowd` 100,000", theirs, goal: { most } };
}
