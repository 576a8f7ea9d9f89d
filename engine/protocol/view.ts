import type { Overlay } from '../formats/overlays.ts';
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

/** A rectangle of the world, by its centre. */
export interface Sight extends Size {
  x: number;
  y: number;
}

/** What is on screen: the camera's view, zoomed by the player and held inside the world. */
export function sightOf(view: Size, camera: CameraPose, { zoom, sight }: ViewRequest, world: Size): Sight {
  if (sight) return sight;
  const width = view.width / (camera.zoom * zoom);
  const height = view.height / (camera.zoom * zoom);
  const hold = (centre: number, size: number, room: number) =>
    size >= room ? room / 2 : Math.min(Math.max(centre, size / 2), room - size / 2);
  return { x: hold(camera.x, width, world.width), y: hold(camera.y, height, world.height), width, height };
}

/** The same for a layer that moves less than the camera. At parallax 0, (0, 0) is the view's top left corner. */
export function withParallax(sight: Sight, view: Size, parallax: number): Sight {
  const follow = (centre: number, size: number) => size / 2 + (centre - size / 2) * parallax;
  return { ...sight, x: follow(sight.x, view.width), y: follow(sight.y, view.height) };
}

/** What a map's layer shows. On each axis, it moves so far with the camera, and is not shifted when the camera is at its rest. */
export function withMapParallax(sight: Sight, [alongX, alongY, restX, restY]: readonly number[]): Sight {
  return { ...sight, x: restX + (sight.x - restX) * alongX, y: restY + (sight.y - restY) * alongY };
}
