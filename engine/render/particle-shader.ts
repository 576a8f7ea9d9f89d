import { cos, exp, float, max, min, mix, select, sin, uint, uniform, vec2, vec4 } from 'three/tsl';
import { Vector2, Vector3, type Node } from 'three/webgpu';
import type { EmitterLook } from '../formats/resolved-look.ts';
import { BurstField } from '../layouts/record-layout.ts';
import { setTint } from './material.ts';
import { PictureShader } from './picture-shader.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import type { RecordTexture } from './record-texture.ts';
import type { SpriteStyle } from './sprite-shader.ts';

/** A share kept each 1/60 s as a rate of decay a second. It is never quite 0, because the shader divides by it. */
const decayRate = (kept: number) => Math.max(-60 * Math.log(Math.max(kept, 1e-9)), 1e-9);

function scramble(seed: Node<'uint'>): Node<'uint'> {
  const once = seed.bitXor(seed.shiftRight(16)).mul(uint(0x7feb352d)).toVar();
  const twice = once.bitXor(once.shiftRight(15)).mul(uint(0x846ca68b)).toVar();
  return twice.bitXor(twice.shiftRight(16)).toVar();
}

/** Two numbers from 0 to 1. */
function shares(bits: Node<'uint'>): Node<'vec2'> {
  return vec2(float(bits.bitAnd(0xffff)), float(bits.shiftRight(16)))
    .div(65536)
    .toVar();
}

/** One emitter's particles. None is stored anywhere: each follows from its burst's seed and age, and its own number. */
export class ParticleShader implements QuadShader {
  private readonly picture: PictureShader;
  private readonly stride = uniform(1, 'uint');
  private readonly frame = uniform(0, 'uint');
  private readonly dt = uniform(0);
  private readonly life = uniform(1);
  private readonly radius = uniform(new Vector2());
  private readonly speed = uniform(new Vector2());
  private readonly travel = uniform(new Vector2());
  private readonly drag = uniform(0);
  private readonly shrinking = uniform(0);
  private readonly goneBelow = uniform(0);
  private readonly endAlpha = uniform(0);
  private readonly spread = uniform(0);
  private readonly ring = uniform(new Vector2());
  private readonly gravity = uniform(0);
  private readonly spin = uniform(new Vector2());
  private readonly endSize = uniform(1);
  private readonly tint = uniform(new Vector3());
  private readonly endTint = uniform(new Vector3());

  constructor(
    private readonly uniforms: QuadUniforms,
    private readonly records: RecordTexture,
    { atlas, isLight }: SpriteStyle,
  ) {
    this.picture = new PictureShader(uniforms, atlas, isLight);
  }

  /** `stride` quads are drawn for each burst. `dt` is the world time that the last tick added. */
  update(look: EmitterLook, stride: number, dt: number): void {
    this.stride.value = stride;
    this.dt.value = dt;
    for (const name of ['frame', 'life', 'goneBelow', 'endAlpha', 'spread', 'gravity', 'endSize'] as const)
      this[name].value = look[name];
    for (const name of ['radius', 'speed', 'travel', 'ring', 'spin'] as const) this[name].value.fromArray(look[name]);
    for (const name of ['tint', 'endTint'] as const) setTint(this[name].value, look[name]);
    this.drag.value = decayRate(look.speedKept);
    this.shrinking.value = decayRate(look.radiusKept);
  }

  vertex(quad: Node<'uint'>, corner: Node<'vec2'>): Node<'vec2'> {
    const burst = quad.div(this.stride).toVar();
    const particle = quad.sub(burst.mul(this.stride)).toVar();
    const record = this.records.read(this.uniforms.first.add(burst).toVar());
    const bits = scramble(
      record
        .bits(BurstField.seed)
        .add(particle.mul(uint(0x9e3779b1)))
        .toVar(),
    );
    const more = scramble(bits);
    const [first, second, third] = [shares(bits), shares(more), shares(scramble(more))];
    const age = max(record.float(BurstField.age).sub(this.dt.mul(this.uniforms.behind)), 0).toVar();
    const scale = record.float(BurstField.scale).toVar();

    const slowing = this.drag.mul(age).toVar();
    const coasted = select(slowing.lessThan(0.001), age, exp(slowing.negate()).oneMinus().div(this.drag));
    const flown = mix(this.speed.x, this.speed.y, first.y).mul(record.float(BurstField.speed)).mul(coasted);
    const distance = min(flown, mix(this.travel.x, this.travel.y, second.x).mul(scale)).add(
      mix(this.ring.x, this.ring.y, third.x).mul(scale),
    );
    // Drag slows the fall too. Where there is hardly any, the exact form would divide two tiny numbers.
    const fallen = select(
      slowing.lessThan(0.05),
      age.mul(age).mul(slowing.div(-6).add(0.5)),
      age.sub(coasted).div(this.drag),
    );
    const angle = first.x.sub(0.5).mul(this.spread).add(record.angle(BurstField.angle)).toVar();
    const spin = mix(this.spin.x, this.spin.y, third.y).mul(float(more.bitAnd(2)).sub(1));
    const lived = age.div(this.life).saturate().toVar();
    const radius = mix(this.radius.x, this.radius.y, second.y)
      .mul(scale.mul(mix(1, this.endSize, lived)))
      .mul(exp(this.shrinking.mul(age).negate()))
      .toVar();
    const isAlive = particle.lessThan(record.bits(BurstField.particles)).and(radius.greaterThanEqual(this.goneBelow));
    const picture = {
      centre: record.centre.add(vec2(cos(angle), sin(angle)).mul(distance)).add(vec2(0, fallen.mul(this.gravity))),
      width: radius.mul(2).toVar(),
      stretch: float(1),
      angle: angle.add(spin.mul(age)).toVar(),
      frame: this.frame,
      mirror: vec2(1),
      flash: float(0),
      color: vec4(record.color.rgb.mul(mix(this.tint, this.endTint, lived)), mix(1, this.endAlpha, lived)).toVar(),
    };
    const place = this.picture.vertex(picture, corner).toVar();
    return select(isAlive, place, vec2(0));
  }

  fragment(): Node<'vec4'> {
    return this.picture.fragment();
  }
}
