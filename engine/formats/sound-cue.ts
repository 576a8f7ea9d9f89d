/** All the playings of one sound between two snapshots. */
export interface SoundCue {
  name: string;
  count: number;
  /** The volume of the loudest playing. */
  volume: number;
  /** Where that one is heard, from −1 (left) to 1. */
  pan: number;
  pitch: number;
}
