import type { Material } from 'emberfield/player';
import { mix, vec4 } from 'three/tsl';

/** A wounded enemy turns to embers from its feet up. From afar, the whole crowd glows, so that it stands out from the ground. */
export const smoulder: Material = ({ color, uv, value, tint, pixel }) => {
  const burnt = uv.y.add(value).sub(1).mul(5).saturate().mul(0.8);
  const glow = pixel.smoothstep(3, 14).mul(1.8).add(1);
  return vec4(mix(color.rgb, tint('look.embers').mul(color.a), burnt).mul(glow), color.a);
};
