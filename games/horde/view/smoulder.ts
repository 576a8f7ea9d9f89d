import type { Material } from 'emberfield/player';
import { mix, vec4 } from 'three/tsl';

/** A wounded enemy turns to embers from its feet up. */
export const smoulder: Material = ({ color, uv, value, tint }) => {
  const burnt = uv.y.add(value).sub(1).mul(5).saturate().mul(0.8);
  return vec4(mix(color.rgb, tint('look.embers').mul(color.a), burnt), color.a);
};
