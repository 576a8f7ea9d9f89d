import { atan, cos, float, max, min, mix, select, sin, step, varyingProperty, vec2, vec3, vec4 } from 'three/tsl';
import { ShapeField, ShapeType, SpriteField } from '../layouts/record-layout.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import type { RecordTexture } from './record-texture.ts';

/** The opacity of the dark ground behind a bar. */
const GROUND = 0.65;

/** Lines, rings, bars and rectangles, worked out for each pixel from its distance to the edge. */
export function shapeShader(uniforms: QuadUniforms, records: RecordTexture): QuadShader {
  /** In screen pixels: the place along the shape's own axes, half its length and half its thickness. */
  const shape = varyingProperty('vec4', 'vShape');
  /** The shape's type and its fill. */
  const style = varyingProperty('vec2', 'vStyle');
  const color = varyingProperty('vec4', 'vColor');
  return {
    vertex(quad, corner) {
      const { pixel } = uniforms;
      const record = records.read(uniforms.first.add(quad).toVar());
      const type = record.bits(ShapeField.type).toVar();
      const halfLength = record.float(SpriteField.width).mul(0.5).toVar();
      // What is thinner than a pixel is drawn a pixel thick, and fainter.
      const halfThickness = max(record.float(ShapeField.thickness), pixel).mul(0.5).toVar();
      const ends = select(type.equal(ShapeType.line), halfThickness, float(0));
      const reach = vec2(halfLength.add(ends), select(type.equal(ShapeType.ring), halfLength, halfThickness));
      const offset = corner.mul(reach.add(pixel)).toVar();
      const tint = record.color.toVar();
      shape.assign(vec4(offset, halfLength, halfThickness).div(pixel));
      style.assign(vec2(float(type), record.float(ShapeField.fill)));
      color.assign(vec4(tint.rgb, tint.a.mul(record.float(ShapeField.thickness).div(pixel).saturate())));
      const angle = record.angle(SpriteField.angle).toVar();
      const centre = record.centre.sub(record.halves(SpriteField.movement).mul(uniforms.behind));
      const arm = vec2(cos(angle), sin(angle))
        .mul(offset.x)
        .add(vec2(sin(angle).negate(), cos(angle)).mul(offset.y))
        .toVar();
      // Rings and rectangles lie on the ground.
      const lies = uniforms.upright.greaterThan(0).and(type.equal(ShapeType.ring).or(type.equal(ShapeType.rect)));
      return centre.add(select(lies, vec2(arm.x.sub(arm.y).mul(uniforms.upright), arm.x.add(arm.y)).mul(0.5), arm));
    },
    fragment() {
      const [place, halfLength, halfThickness, type, fill] = [shape.xy, shape.z, shape.w, style.x, style.y];
      const past = place.x.abs().sub(halfLength);
      const line = vec2(max(past, 0), place.y).length().sub(halfThickness);
      const ring = place.length().sub(halfLength).add(halfThickness).abs().sub(halfThickness);
      const bar = max(past, place.y.abs().sub(halfThickness));
      const turn = atan(place.x.negate(), place.y.add(1e-6))
        .div(2 * Math.PI)
        .add(0.5);
      const isRect = step(ShapeType.rect - 0.5, type).toVar();
      const isBar = step(ShapeType.bar - 0.5, type).toVar();
      const hollow = bar
        .add(min(halfLength, halfThickness).mul(fill.oneMinus()))
        .negate()
        .add(0.5)
        .saturate()
        .mul(step(1e-6, fill))
        .mul(isRect);
      const isRing = step(ShapeType.ring - 0.5, type)
        .sub(isBar)
        .toVar();
      const cover = float(0.5)
        .sub(mix(mix(line, ring, isRing), bar, isBar))
        .saturate()
        .sub(hollow)
        .mul(mix(1, step(turn, fill.mul(1.0001)), isRing));
      const filled = mix(
        1,
        fill.mul(2).sub(1).mul(halfLength.add(0.5)).sub(place.x).add(0.5).saturate(),
        isBar.sub(isRect),
      ).toVar();
      const alpha = color.a.mul(cover).toVar();
      return vec4(vec3(color.rgb).mul(alpha.mul(filled)), alpha.mul(mix(GROUND, 1, filled)).mul(uniforms.covers));
    },
  };
}

/** The shadows and rings of whole kinds. */
export function ovalShader(uniforms: QuadUniforms, records: RecordTexture): QuadShader {
  /** In screen pixels: the place from the centre, and the two radii. */
  const oval = varyingProperty('vec4', 'vOval');
  const line = varyingProperty('float', 'vLine');
  const color = varyingProperty('vec4', 'vColor');
  return {
    vertex(quad, corner) {
      const { pixel } = uniforms;
      const record = records.read(uniforms.first.add(quad).toVar());
      const radii = vec2(record.float(SpriteField.width), record.float(ShapeField.thickness)).mul(0.5).toVar();
      const offset = corner.mul(radii.add(pixel)).toVar();
      const tint = record.color.toVar();
      oval.assign(vec4(offset, radii).div(pixel));
      line.assign(record.float(ShapeField.fill).div(pixel));
      color.assign(vec4(tint.rgb, uniforms.covers).mul(tint.a));
      return record.centre.sub(record.halves(SpriteField.movement).mul(uniforms.behind)).add(offset);
    },
    fragment() {
      const unit = oval.xy.div(oval.zw).toVar();
      const out = unit.length().max(1e-4).toVar();
      // How far it is from 1, over its slope, is nearly the distance to the rim.
      const inside = out.oneMinus().mul(out).div(unit.div(oval.zw).length().max(1e-9)).toVar();
      const ring = min(inside, line.sub(inside)).add(0.5).saturate();
      return color.mul(select(line.greaterThan(0), ring, out.mul(out).oneMinus().mul(2).saturate()));
    },
  };
}
