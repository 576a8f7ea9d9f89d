import { BurstField, SpriteField } from '../layouts/record-layout.ts';
import { toAngleSteps, type Records } from '../layouts/records.ts';
import type { BurstBatch } from '../protocol/snapshot.ts';
import { placeOn, type LayerSight } from '../protocol/view.ts';
import { BurstValue, type Bursts } from '../sim/effects/effects.ts';
import type { Sketcher } from './sketcher.ts';

/** An angle of the world, as a layer shows it. */
function angleOn(sight: LayerSight, angle: number): number {
  if (!sight.isUpright) return angle;
  const { x, y } = placeOn(sight, { x: Math.cos(angle), y: Math.sin(angle) });
  return Math.atan2(y, x);
}

/** Writes a record for each of an emitter's bursts that reaches into the sight, from `first` on. `total` counts their particles. */
export function packBursts(
  { values, count, look }: Bursts,
  sketcher: Sketcher,
  sight: LayerSight,
  time: number,
  out: Records,
  first: number,
) {
  const batch: BurstBatch = { first, count: 0, originX: sight.x, originY: sight.y, stride: 1 };
  const [fastest, farthest, fall] = [look.speed[1], look.travel[1], Math.abs(look.gravity) / 2];
  const widest = look.ring[1] + look.radius[1] * Math.max(look.endSize, 1) * 2;
  const [middleX, middleY, across, down] = [sight.x, sight.y, sight.width / 2, sight.height / 2];
  let total = 0;
  for (let at = 0; at < count * BurstValue.length; at += BurstValue.length) {
    const point = { x: values[at + BurstValue.x], y: values[at + BurstValue.y] };
    const place = placeOn(sight, point);
    const x = place.x - middleX;
    const y = place.y - middleY;
    const age = time - values[at + BurstValue.born];
    const scale = values[at + BurstValue.scale];
    const speed = values[at + BurstValue.speed];
    const reach = Math.min(fastest * Math.abs(speed) * age, farthest * scale) + widest * scale + fall * age * age;
    if (Math.abs(x) - reach > across || Math.abs(y) - reach > down) continue;
    if (sketcher.isHidden(look.layer, point.x, point.y)) continue;
    const particles = values[at + BurstValue.count];
    const record = first + batch.count++;
    out.setFloat(record, SpriteField.x, x);
    out.setFloat(record, SpriteField.y, y);
    out.setBits(record, SpriteField.tint, values[at + BurstValue.tint]);
    out.setFloat(record, BurstField.age, age);
    out.setFloat(record, BurstField.scale, scale);
    out.setBits(record, BurstField.seed, values[at + BurstValue.seed]);
    out.setBits(record, BurstField.particles, particles);
    out.setBits(record, BurstField.angle, toAngleSteps(angleOn(sight, values[at + BurstValue.angle])));
    out.setFloat(record, BurstField.speed, speed);
    batch.stride = Math.max(batch.stride, particles);
    total += particles;
  }
  return { batch, total };
}
