import { existsSync, readFileSync } from 'node:fs';

/** How often a run is begun before it is given up. */
export const TRIES = 6;

/** The hundredths of a second that a virtual machine's host has taken from it. Only Linux tells. */
export const stolenTime = () =>
  existsSync('/proc/stat') ? Number(readFileSync('/proc/stat', 'utf8').split(/\s+/)[8]) : 0;

/** The host took time from each try of a run, so its row has no figures. */
export class StolenTimeError extends Error {}
