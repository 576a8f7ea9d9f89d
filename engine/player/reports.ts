import type { RunConfig, TimedSnapshot } from '../protocol/snapshot.ts';
import type { Backend } from '../render/gpu.ts';

/** What is on screen, and what it cost. */
export interface Stats {
  backend: Backend;
  tick: number;
  frames: number;
  state: string;
  /** How many scenes were loaded, restarts included. */
  loads: number;
  entities: number;
  kinds: Record<string, number>;
  /** The numbers of sprites and particles in view. */
  sprites: number;
  particles: number;
  drawCalls: number;
  /** How many threads run the game, with the tick's own. */
  threads: number;
  /** How many players are in the game, and which of them this is, from 0. */
  players: number;
  player: number;
  /** The last tick in the worker, packing included. */
  tickMs: number;
  /** The last frame on the main thread. */
  mainMs: number;
}

/** What one frame showed. */
export interface FrameReport {
  snapshot: TimedSnapshot;
  /** Whether this is the first frame to show that snapshot. */
  isNew: boolean;
  tuning: RunConfig;
  /** How many ticks before the snapshot's moment the picture is. It lets a HUD keep pace with a sprite. */
  behind: number;
}

/** When a frame began, and the milliseconds of its parts. */
export interface FrameCost {
  at: number;
  parts: Record<'upload' | 'draw' | 'HUD, sound, input' | 'editor', number>;
}
