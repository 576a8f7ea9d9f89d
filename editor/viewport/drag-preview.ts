import { toGround, toPicture } from '../../engine/layouts/projection.ts';
import { grown, unionOf } from '../scene/geometry.ts';
import { inkOf } from '../scene/ink.ts';
import { outlineOf, pointsAlong } from '../scene/solids.ts';
import type { Box } from '../scene/spatial-index.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { Transform } from '../scene/transforms.ts';
import { hexOf } from '../scene/field-values.ts';
import { INK, slant, type Pen } from './pen.ts';
import type { Pictures } from './pictures.ts';
import type { Viewport } from './viewport.ts';

const MAX_SIDE = 2560;
/** Above this many, a selection is dragged as plain boxes. */
const MAX_PICTURES = 5000;

/** The selection as one picture, drawn once. Each step of a drag then costs the same, whatever is selected. */
export class DragPreview {
  transform: Transform = {};
  private readonly picture: OffscreenCanvas;
  private readonly area: Box;

  constructor(work: EditedScene, dragged: Iterable<number>, pictures: Pictures, { sight, pixel }: Viewport) {
    const itemIndexes = work.document.inOrder(dragged);
    const all = grown(
      unionOf(itemIndexes.flatMap((itemIndex) => work.boxOf(itemIndex) ?? [])) ?? work.world,
      2 * pixel,
    );
    const area = (this.area = {
      left: Math.max(all.left, sight.x - sight.width * 1.5),
      top: Math.max(all.top, sight.y - sight.height * 1.5),
      right: Math.min(all.right, sight.x + sight.width * 1.5),
      bottom: Math.min(all.bottom, sight.y + sight.height * 1.5),
    });
    const [width, height] = [area.right - area.left, area.bottom - area.top];
    const scale = Math.min(((sight.isometric ?? 1) * devicePixelRatio) / pixel, MAX_SIDE / Math.max(width, height));
    this.picture = new OffscreenCanvas(Math.max(1, Math.ceil(width * scale)), Math.max(1, Math.ceil(height * scale)));
    const context = this.picture.getContext('2d')!;
    context.setTransform(scale, 0, 0, scale, -area.left * scale, -area.top * scale);
    context.strokeStyle = INK.spawner;
    context.lineWidth = 1.5 * pixel;

    for (const itemIndex of itemIndexes) {
      const [figure, box] = [work.mirror.figureOf(itemIndex), work.boxOf(itemIndex)];
      const { list, data } = work.document.items[itemIndex]!;
      if (list === 'solids') {
        context.beginPath();
        for (const { x, y } of pointsAlong(outlineOf(data))) context.lineTo(x, y);
        context.stroke();
      } else if (figure && itemIndexes.length <= MAX_PICTURES)
        pictures.draw(context, figure, inkOf(work, data, figure));
      else if (box) {
        context.fillStyle = hexOf(figure?.tint ?? 0);
        context[figure ? 'fillRect' : 'strokeRect'](box.left, box.top, box.right - box.left, box.bottom - box.top);
      }
    }
    work.mirror.lift(new Set(itemIndexes));
  }

  draw(pen: Pen): void {
    const { context } = pen;
    const { by = { x: 0, y: 0 }, pivot = { x: 0, y: 0 }, angle = 0, scale = 1, stretch = 1, tilt = 0 } = this.transform;
    const { left, top, right, bottom } = this.area;
    context.save();
    context.translate(pivot.x + by.x, pivot.y + by.y);
    slant(context, this.transform, toGround);
    context.rotate(angle + tilt);
    context.scale(scale, scale * stretch);
    context.rotate(-tilt);
    slant(context, this.transform, toPicture);
    context.translate(-pivot.x, -pivot.y);
    context.drawImage(this.picture, left, top, right - left, bottom - top);
    pen.stroke(INK.selection, () => context.rect(left, top, right - left, bottom - top), { width: 1 / scale });
    context.restore();
  }
}
