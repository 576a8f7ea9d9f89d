import { existsSync, readFileSync } from 'node:fs';

/** How often a run is begun before it is given up. */
const TRIES = 6;

/** The hundredths of a second that a virtual machine's host has taken from it. Only Linux tells. */
const stolenTime = () => (existsSync('/proc/stat') ? Number(readFileSync('/proc/stat', 'utf8').split(/\s+/)[8]) : 0);

/** The host took time from each try of a run, so its row has no figures. */
export class StolenTimeError extends Error {}

/** Gives the result of the first try of `run` from which the host takes no time. `run` may ask whether it has, and give up early. */
export async function withoutStolenTime(run, tries = TRIES) {
  for (; tries > 0; tries--) {
    const before = stolenTime();
    const isStolen = () => stolenTime() > before;
    const result = await run(isStolen);
    if (!isStolen()) return result;
  }
  throw new StolenTimeError();
}
