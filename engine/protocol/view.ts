import type { Overlay } from '../formats/overlays.ts';
import { groundExtent, heldInside, pictureExtent, toGround, toPicture, type Projected } from '../layouts/projection.ts';
import type { OpenData } from './data-nodes.ts';

export interface Size {
  width: number;
  height: number;
}

export interface CameraPose {
  x: number;
  y: number;
  zoom: number;
}

export interface InspectionRequest {
  /** The handle of the entity to report on. With 0, it reports the variables. */
  watch: number;
  overlays: Overlay[];
  open?: OpenData;
}

/** How the person looks at the game, on top of the game's own camera. It never reaches the simulation. */
export interface ViewRequest {
  /** A zoom below 1 shows more of the world. */
  zoom: number;
  /** What the person's or the editor's own camera shows, or soon may. It replaces the game's. */
  sight?: Sight;
  /** The handle of an entity on which that sight is centred, within the world. */
  follow?: number;
  /** How wide all that is on the page, in CSS pixels. Default: as the game's view. */
  across?: number;
  /** The device's pixels in a CSS pixel. Default 1. */
  density?: number;
  /** The names of the layers to show. Default: all. */
  layers?: readonly string[];
  /** The team through whose fog it looks. Default: the game's `viewer`. */
  team?: number;
  /** The player whom it is for. Default: the one at this screen. */
  player?: number;
  /** Further views. Each is packed with one snapshot in `every`, and with each while the clock is stopped. */
  others?: (ViewRequest & { id: number; every: number; buffer?: ArrayBuffer })[];
  inspection?: InspectionRequest;
}

/** What a picture shows: the point of the world in its middle, and its size. Unless it is isometric, that is a rectangle of the world. */
export interface Sight extends Size, Projected {
  x: number;
  y: number;
}

/** A point of a picture, from −0.5 to 0.5 on each axis, or one of the world. */
export type Spot = Pick<Sight, 'x' | 'y'>;

/** What is on screen: the camera's view, zoomed by the player and held inside the world. */
export function sightOf(view: Size & Projected, camera: CameraPose, { zoom, sight }: ViewRequest, world: Size): Sight {
  const { isometric } = view;
  const width = view.width / (camera.zoom * zoom);
  const height = view.height / (camera.zoom * zoom);
  const shown = sight ?? { ...heldInside({ width, height, isometric }, camera, world), width, height };
  return isometric ? { ...shown, isometric } : shown;
}

/** The zoom at which a view shows all of the world. */
export function zoomForAll(view: Size & Projected, world: Size): number {
  const { width, height } = pictureExtent(view, world);
  return Math.min(view.width / width, view.height / height);
}

export function worldPointAt(sight: Sight, spot: Spot): Spot {
  const { x, y } = toGround(sight, { x: spot.x * sight.width, y: spot.y * sight.height });
  return { x: sight.x + x, y: sight.y + y };
}

export function spotOf(sight: Sight, point: Spot): Spot {
  const { x, y } = toPicture(sight, { x: point.x - sight.x, y: point.y - sight.y });
  return { x: x / sight.width, y: y / sight.height };
}

/**
 * A rectangle in the coordinates of a layer's records. In an isometric game those are the picture's for what is upright, and the
 * world's for what lies on the ground, which its mesh projects.
 */
export interface LayerSight extends Spot, Size {
  /** Only an isometric game has these. */
  whole?: Sight;
  isUpright?: boolean;
}

/** The same sight for what is upright, or for what lies on the ground. */
export function onPlane(sight: Sight & LayerSight, isUpright?: boolean): LayerSight {
  const { whole = sight } = sight;
  if (!whole.isometric) return sight;
  const { x, y } = isUpright ? toPicture(whole, whole) : whole;
  const { width, height } = isUpright ? whole : groundExtent(whole);
  return { x, y, width, height, whole, isUpright };
}

/** A point of the world, or a way in it, in a layer's coordinates. */
export const placeOn = ({ whole, isUpright }: LayerSight, point: Spot): Spot =>
  isUpright ? toPicture(whole!, point) : point;

/** The same for a layer that moves less than the camera. At parallax 0, (0, 0) is the view's top left corner. */
export function withParallax(sight: Sight, view: Size, parallax: number): Sight {
  const { x, y } = toGround(sight, { x: view.width / 2, y: view.height / 2 });
  return { ...sight, x: x + (sight.x - x) * parallax, y: y + (sight.y - y) * parallax };
}

export const layerSightOf = (sight: Sight, view: Size, { parallax, flat }: { parallax: number; flat?: boolean }) =>
  onPlane(withParallax(sight, view, parallax), !flat);

/** What a map's layer shows. On each axis, it moves so far with the camera, and is not shifted when the camera is at its rest. */
export function mapSightOf(layer: LayerSight, own: { parallax: readonly number[]; isUpright?: boolean }): LayerSight {
  const [sight, [alongX, alongY, restX, restY]] = [onPlane(layer, own.isUpright), own.parallax];
  return { ...sight, x: restX + (sight.x - restX) * alongX, y: restY + (sight.y - restY) * alongY };
}
