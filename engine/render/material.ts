import { uniform } from 'three/tsl';
import { Vector3, type Node } from 'three/webgpu';
import { InputError, lookUp } from '../config/input-error.ts';
import type { Settings } from '../config/schema.ts';
import { colorNumber, type ConfigValues } from '../config/values.ts';

/** What a layer's material works from, as TSL nodes. */
export interface MaterialInputs {
  /** What the sprite or the grid would show here, premultiplied. */
  color: Node<'vec4'>;
  /** The place in the sprite or the grid, from (0, 0) at its top left to (1, 1). */
  uv: Node<'vec2'>;
  /** The entity's field that the layer names as its `value`, or a grid's value. */
  value: Node<'float'>;
  /** The size of a screen pixel, in world pixels. It grows as the view zooms out. */
  pixel: Node<'float'>;
  /** The world's time in seconds. */
  time: Node<'float'>;
  /** A number or a switch of the config, which follows it live. */
  number(path: string): Node<'float'>;
  /** The same for a colour. */
  tint(path: string): Node<'vec3'>;
}

/** Gives the premultiplied colour of each pixel of a layer's sprites. */
export type Material = (inputs: MaterialInputs) => Node<'vec4'>;

/** What a view's own pass over the whole picture works from, as TSL nodes. */
export interface PassInputs extends Pick<MaterialInputs, 'time' | 'number' | 'tint'> {
  /** The picture's colour here, and at any place. */
  color: Node<'vec3'>;
  colorAt(uv: Node<'vec2'>): Node<'vec3'>;
  /** The place, from (0, 0) at the top left to (1, 1), and the size of a screen pixel in that. */
  uv: Node<'vec2'>;
  pixel: Node<'vec2'>;
  /** One of the `values` of `defineScreen`, or a number of `post`, as the rules drive it. */
  value(name: string): Node<'float'>;
}

/** Gives the colour of each pixel of the picture. */
export type Pass = (inputs: PassInputs) => Node<'vec3'>;

/** A layer's material, if it has one, which takes only what differs from pixel to pixel. */
export type MaterialOf = (
  layer: string,
) => ((own: Pick<MaterialInputs, 'color' | 'uv' | 'value' | 'pixel'>) => Node<'vec4'>) | undefined;

/** Red, green and blue from 0 to 1, as they are written. */
export function setTint(target: Vector3, tint: number): void {
  target.set(tint >> 16, (tint >> 8) & 0xff, tint & 0xff).divideScalar(0xff);
}

/** The uniforms that all materials share. */
export class MaterialUniforms {
  private readonly time = uniform(0);
  private readonly followers: ((values: ConfigValues) => void)[] = [];
  private values: ConfigValues = {};
  /** three.js only logs what a shader's function throws. */
  fault?: unknown;

  constructor(private readonly settings: () => Settings) {}

  update(values: ConfigValues, time: number): void {
    this.time.value = time;
    this.values = values;
    for (const follow of this.followers) follow(values);
  }

  apply<Own extends { color: unknown }>(
    material: (inputs: Own & Pick<MaterialInputs, 'time' | 'number' | 'tint'>) => Own['color'],
    own: Own,
  ): Own['color'] {
    const number = (path: string) => {
      const node = uniform(0);
      this.follow(path, false, (values) => (node.value = Number(values[path])));
      return node;
    };
    const tint = (path: string) => {
      const node = uniform(new Vector3());
      this.follow(path, true, (values) => setTint(node.value, colorNumber(String(values[path]))));
      return node;
    };
    try {
      return material({ ...own, time: this.time, number, tint });
    } catch (error) {
      this.fault = error;
      return own.color;
    }
  }

  private follow(path: string, isColor: boolean, follower: (values: ConfigValues) => void): void {
    const { type } = lookUp('config path', path, this.settings());
    if (type === 'choice' || (type === 'color') !== isColor)
      throw new InputError(`a material can't take ${path} as a ${isColor ? 'tint' : 'number'}: it is a ${type}.`);
    this.followers.push(follower);
    follower(this.values);
  }
}
