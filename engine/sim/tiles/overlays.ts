import { MAX_SHOWN } from '../../formats/overlays.ts';
import { tileOutlinesIn } from '../../formats/tile-outlines.ts';
import type { FeatureWorld } from '../features/feature.ts';
import type { OverlayRequest } from '../features/tools.ts';
import type { TileMap } from './tile-map.ts';

export function drawSolids({ data }: TileMap, { scene }: FeatureWorld, { wanted, view, into }: OverlayRequest): void {
  if (!wanted.includes('shapes')) return;
  into.solids = scene.solids.slice(0, MAX_SHOWN);
  for (const outline of tileOutlinesIn(data, scene.tileSolids, view)) if (into.solids.push(outline) > MAX_SHOWN) break;
  into.isCut ||= into.solids.length > MAX_SHOWN;
}
