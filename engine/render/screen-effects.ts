// The parts of `post` beyond glow: what bends the picture, and what grades its colours.
import { float, luminance, mix, smoothstep, texture, uniform, vec2, vec3 } from 'three/tsl';
import { Vector2, Vector3, Vector4, type Node, type Texture } from 'three/webgpu';
import { POST_DEFAULTS } from '../formats/look.ts';
import type { Look } from '../formats/resolved-look.ts';
import { MOST_WAVES, type ScreenPicture } from '../formats/screen.ts';
import { spotOf, type Sight, type Size } from '../protocol/view.ts';
import { setTint } from './material.ts';

export type PostValues = Look['post'] & Record<string, number>;

const NUMBERS = ['blur', 'pixelate', 'split', 'brightness', 'contrast', 'saturation', 'wash'] as const;
/** From this many pixels of blur on, nothing of the sharp picture is left. */
const FULL_BLUR = 3;
/** A wave is this many times as thick as it shifts the picture, so that it never folds over. */
const WAVE_THICKNESS = 3;

/** What is left of a flash for a person who has asked for less motion. */
const CALM_FLASH = 0.2;

/** The scene's `post`, with what the rules have done to it. */
export function changedPost(post: Look['post'], screen?: ScreenPicture, isCalm = false): PostValues {
  const values: PostValues = { ...post };
  for (const [name, to, whole, isFlash] of screen?.changes ?? []) {
    const share = isFlash && isCalm ? whole * CALM_FLASH : whole;
    const between = (from: number, until: number) => from + (until - from) * share;
    const channel = (shift: number) =>
      Math.round(between((values[name] >> shift) & 0xff, (to >> shift) & 0xff)) << shift;
    values[name] =
      name === 'tint' || name === 'washTint' ? channel(16) | channel(8) | channel(0) : between(values[name] ?? 0, to);
  }
  return values;
}

export class ScreenEffects {
  private readonly numbers = Object.fromEntries(NUMBERS.map((name) => [name, uniform(0)]));
  private readonly tint = uniform(new Vector3());
  private readonly washTint = uniform(new Vector3());
  /** The picture's size in pixels of the game's view, and in world pixels. */
  private readonly view = uniform(new Vector2());
  private readonly sight = uniform(new Vector2());
  /** In world pixels: each one's centre from the picture's corner, its radius and its strength. */
  private readonly waves = Array.from({ length: MOST_WAVES }, () => uniform(new Vector4()));

  /** Returns whether any of them changes the picture. */
  update(values: PostValues, waves: ScreenPicture['waves'], sight: Sight, view: Size): boolean {
    for (const name of NUMBERS) this.numbers[name].value = values[name];
    setTint(this.tint.value, values.tint);
    setTint(this.washTint.value, values.washTint);
    this.view.value.set((view.height * sight.width) / sight.height, view.height);
    this.sight.value.set(sight.width, sight.height);
    this.waves.forEach(({ value }, at) => {
      const { x = 0, y = 0, radius = 0, strength = 0 } = waves[at] ?? {};
      const spot = spotOf(sight, { x, y });
      value.set((spot.x + 0.5) * sight.width, (spot.y + 0.5) * sight.height, radius, strength);
    });
    return waves.length > 0 || [...NUMBERS, 'tint' as const].some((name) => values[name] !== POST_DEFAULTS[name]);
  }

  /** Where a place takes its colour from, after waves and blocks. */
  bend(uv: Node<'vec2'>): Node<'vec2'> {
    const { pixelate } = this.numbers;
    const blocks = this.view.div(pixelate.max(1));
    const place = mix(uv, uv.mul(blocks).floor().add(0.5).div(blocks), float(pixelate.greaterThan(1)))
      .mul(this.sight)
      .toVar();
    const shifts = this.waves.map((wave): Node<'vec2'> => {
      const out = place.sub(wave.xy).toVar();
      const distance = out.length().max(1e-3).toVar();
      const near = smoothstep(0, wave.w.abs().mul(WAVE_THICKNESS).max(1e-3), distance.sub(wave.z).abs()).oneMinus();
      return out.div(distance).mul(near.mul(wave.w).min(distance));
    });
    return shifts
      .reduce((bent, shift) => bent.sub(shift), place)
      .div(this.sight)
      .toVar();
  }

  read(sharp: Texture, blurred: Texture, uv: Node<'vec2'>): Node<'vec3'> {
    const { split, blur } = this.numbers;
    const apart = uv.sub(0.5).mul(split).mul(2).div(vec2(this.view.x)).toVar();
    const at = (place: Node<'vec2'>) =>
      mix(texture(sharp, place).rgb, texture(blurred, place).rgb, blur.div(FULL_BLUR).saturate());
    return vec3(at(uv.sub(apart)).r, at(uv).g, at(uv.add(apart)).b);
  }

  grade(color: Node<'vec3'>): Node<'vec3'> {
    const { brightness, contrast, saturation, wash } = this.numbers;
    const lit = color.mul(this.tint).mul(brightness).sub(0.5).mul(contrast).add(0.5).toVar();
    return mix(
      mix(vec3(luminance(lit, vec3(0.2126, 0.7152, 0.0722))), lit, saturation).saturate(),
      this.washTint,
      wash.saturate(),
    );
  }
}
