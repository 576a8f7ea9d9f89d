import { colorOf, type RawLayer } from './files.ts';
import { isOneWay, isOnlyPicture, isSolid } from './shapes.ts';

/** A layer with what its groups add: offsets sum, and the rest multiply. */
export interface FlatLayer extends RawLayer {
  within: string[];
  tint: number;
  isSolid: boolean;
  isOneWay: boolean;
  /** Set if the layer says that it is not solid. */
  isOnlyPicture: boolean;
}

export function flatten(layers: readonly RawLayer[], group?: FlatLayer): FlatLayer[] {
  return layers.flatMap((layer) => {
    // Older files place an image by its x and y.
    const isByPlace = layer.type === 'imagelayer' && layer.offsetx === 0 && layer.offsety === 0;
    const own = colorOf(layer.tintcolor);
    const channel = (shift: number) =>
      Math.round((((own.tint >> shift) & 0xff) * (((group?.tint ?? 0xffffff) >> shift) & 0xff)) / 0xff) << shift;
    const flat: FlatLayer = {
      ...layer,
      within: [layer.name, ...(group?.within ?? [])],
      tint: channel(16) | channel(8) | channel(0),
      opacity: layer.visible ? layer.opacity * own.alpha * (group?.opacity ?? 1) : 0,
      offsetx: (isByPlace ? layer.x : layer.offsetx) + (group?.offsetx ?? 0),
      offsety: (isByPlace ? layer.y : layer.offsety) + (group?.offsety ?? 0),
      parallaxx: layer.parallaxx * (group?.parallaxx ?? 1),
      parallaxy: layer.parallaxy * (group?.parallaxy ?? 1),
      mode: layer.mode === 'normal' ? (group?.mode ?? 'normal') : layer.mode,
      isOneWay: isOneWay(layer.properties) || (group?.isOneWay ?? false),
      isOnlyPicture: isOnlyPicture(layer.properties) || (group?.isOnlyPicture ?? false),
      isSolid: isSolid(layer.properties) || (group?.isSolid ?? false),
    };
    return layer.type === 'group' ? flatten(layer.layers, flat) : [flat];
  });
}
