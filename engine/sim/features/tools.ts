import type { Manifest } from '../../assets/manifest.ts';
import type { Overlay, Overlays } from '../../formats/overlays.ts';
import type { Scene, Vocabulary } from '../../formats/scene.ts';
import type { Rectangle } from '../basics/rectangle.ts';
import type { Pool } from '../entities/pool.ts';
import type { Renames } from '../rules/renames.ts';
import type { Feature, FeatureWorld } from './feature.ts';

/** Draws a feature's overlay, in world pixels and in colours of 0xRRGGBB. */
export interface OverlayPen {
  /** What is in sight. */
  readonly view: Rectangle;
  /** The rows of a pool that are in sight, up to a few thousand. */
  rowsInView(pool: Pool): number[];
  line(x: number, y: number, toX: number, toY: number, tint: number): void;
  circle(x: number, y: number, radius: number, tint: number): void;
}

/** @internal What the editor asks to have drawn over its viewport. */
export interface OverlayRequest {
  wanted: readonly Overlay[];
  view: Rectangle;
  /** The handle of the entity that the inspector shows, or 0. */
  watched: number;
  rowsInView: ReadonlyMap<Pool, number[]>;
  into: Overlays;
  /** Adds one thing's values to a list of `into`, unless that is full. */
  add(list: number[], ...values: number[]): void;
}

/** @internal The parts of a feature that a game does not need in order to play. */
export interface FeatureTools<State = unknown, Saved = unknown> extends Pick<Feature<State, Saved>, 'migrate'> {
  /** Fits its part of the scene that a game was saved in. */
  migrateScene?(saved: Scene, now: { vocabulary: Vocabulary; manifest: Manifest; renames: Renames }): Partial<Scene>;
  /** It must change nothing that rules can read. */
  overlay?(state: State, world: FeatureWorld, request: OverlayRequest): void;
}
