/** All the playings of one sound between two snapshots. */
export interface SoundCue {
  name: string;
  count: number;
  /** Of the loudest. */
  volume: number;
  /** From −1 (left) to 1. */
  pan: number;
  pitch: number;
}
