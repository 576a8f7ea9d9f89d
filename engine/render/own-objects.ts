import { Object3D, type Mesh } from 'three/webgpu';
import { onGround, orderOf, type LayerShot, type Meshes } from './meshes.ts';
import { clipAxesOf } from './quad-mesh.ts';

/** A game's own three.js objects, each with the name of the layer that it lies just above. */
export type OwnObjects = ReadonlyMap<Object3D, string>;

/** Puts each object in its place among the layers, in world pixels with y down. Depth plays no part. */
export function placeObjects({ scene }: Meshes, objects: OwnObjects, shots: readonly LayerShot[]): void {
  for (const holder of scene.children.filter((child) => child.name === 'holder' && !objects.has(child.children[0])))
    holder.clear().removeFromParent();
  for (const [object, above] of objects) {
    const view = shots.find(({ look }) => look.name === above);
    if (!view) continue;
    if (object.parent?.parent !== scene) scene.add(Object.assign(new Object3D(), { name: 'holder' }).add(object));
    const { sight } = onGround(view);
    const [across, down] = clipAxesOf(sight);
    const { x, y } = across.clone().multiplyScalar(-sight.x).addScaledVector(down, -sight.y);
    const holder = object.parent!;
    holder.visible = !view.isHidden;
    holder.matrixAutoUpdate = false;
    holder.matrix.set(across.x, down.x, 0, x, across.y, down.y, 0, y, 0, 0, 1, 0, 0, 0, 0, 1);
    holder.updateMatrixWorld(true);
    object.traverse((part) => {
      // three.js draws all that is opaque first, whatever its order.
      for (const material of [(part as Mesh).material ?? []].flat())
        Object.assign(material, { transparent: true, depthTest: false });
      if (part.type !== 'Group') part.renderOrder = orderOf('objects', view.layer);
    });
  }
}
