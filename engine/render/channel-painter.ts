import type { Snapshot } from '../protocol/snapshot.ts';
import type { LayerShot } from './meshes.ts';

/** The part of a view that draws what a feature sends. */
export interface ChannelPainter {
  /** Takes what is sent only once. It also gets the snapshots that its view passes over. */
  follow?(snapshot: Snapshot): void;
  /** Takes what goes with its view's picture. */
  upload?(snapshot: Snapshot): void;
  show?(snapshot: Snapshot, shots: readonly LayerShot[], tickRate: number): void;
  /** Runs before each layer of lights is drawn. */
  aimLights?(view: LayerShot): void;
  /** Runs after each layer of lights is drawn. */
  followLights?(view: LayerShot): void;
  dispose(): void;
}
