import type { Scene } from '../../formats/scene.ts';

/** Thrown in `start`, to have it undone and run again in a world of this scene. */
export class OtherScene extends Error {
  constructor(readonly scene: Scene) {
    super('the world was resized, so start runs again. Do not catch this.');
  }
}
