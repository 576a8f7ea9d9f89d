import type { Manifest } from '../../engine/assets/manifest.ts';
import type { Figure } from '../../engine/protocol/editing.ts';

const PLAIN = { x: 0, y: 0, angle: 0, tint: 0xffffff, alpha: 1, flipX: 0, flipY: 0, isometric: 0, liftX: 0, liftY: 0 };

/** A sprite at its own size. An animation counts as its poster frame. */
export function figureOfSprite({ frames, animations }: Manifest, sprite: string): Figure {
  const frame =
    animations.find(({ name }) => name === sprite)?.poster ?? frames.findIndex(({ name }) => name === sprite);
  const { width, height, pivot: [pivotX, pivotY] = [0.5, 0.5] } = frames[frame];
  return { ...PLAIN, width, height, frame, pivotX, pivotY };
}
