// The shapes of Tiled's objects as outlines, and the properties that make them solid.
import { InputError, orInputError } from '../../config/input-error.ts';
import { boxOutline, mapCorners, type Corner, type Outline } from '../../formats/outlines.ts';
import { checkOutline } from '../../formats/polygons.ts';
import { toGround, toPicture, type Projected } from '../../layouts/projection.ts';
import type { Properties, RawObject } from './files.ts';

/** A curve is cut into sides that lie within this many pixels of it, and into a number between these for each quarter turn. */
const [ROUNDNESS, LEAST_SIDES, MOST_SIDES] = [0.1, 4, 32];

const hasSwitch = (properties: Properties, named: RegExp, to = true) =>
  properties.some(({ name, value }) => named.test(name) && String(value) === String(to));

const SOLID = /^(solid|collides)$/i;
export const isSolid = (properties: Properties) => hasSwitch(properties, SOLID);
export const isOnlyPicture = (properties: Properties) => hasSwitch(properties, SOLID, false);
export const isOneWay = (properties: Properties) => hasSwitch(properties, /^one[-_ ]?way$/i);
/** Whether a class or the name of an object layer says that its shapes are solid. */
export const namesSolids = (name: string) => /^(solid|collision|collider)s?$/i.test(name);

function shapeName(object: RawObject): string {
  return ['ellipse', 'capsule', 'polygon', 'polyline', 'point', 'text'].find((shape) => object[shape]) ?? 'rectangle';
}

/** Rounded, because browsers differ in the last bits of these and a run's hash must not. */
const wavesOf = (degrees: number) =>
  [Math.cos, Math.sin].map((wave) => Math.round(wave((degrees * Math.PI) / 180) * 1e9) / 1e9);

/** Where a point that is given from an object's own position lies, once the object is turned. Tiled turns it in the picture. */
export function placeOn(object: RawObject & Projected, across: number, down: number): Corner {
  const { x = 0, y = 0, rotation = 0, isometric } = object;
  if (isometric && rotation !== 0) {
    const seen = toPicture(object, { x: across, y: down });
    const [right, below] = placeOn({ ...object, x: 0, y: 0, isometric: undefined }, seen.x, seen.y);
    const arm = toGround(object, { x: right, y: below });
    return [x + arm.x, y + arm.y];
  }
  const [cos, sin] = wavesOf(rotation);
  return [x + across * cos - down * sin, y + across * sin + down * cos];
}

/** A box whose corners are quarters of an ellipse. */
function rounded(width: number, height: number, radiusX: number, radiusY: number): Corner[] {
  const wanted = Math.ceil((Math.PI / 4) * Math.sqrt(Math.max(radiusX, radiusY) / (2 * ROUNDNESS)));
  const sides = Math.min(Math.max(wanted || 0, LEAST_SIDES), MOST_SIDES);
  return [0, 1, 2, 3].flatMap((quarter) =>
    Array.from({ length: sides + 1 }, (_, step): Corner => {
      const [cos, sin] = wavesOf((quarter + step / sides) * 90);
      return [
        quarter % 3 === 0 ? width - radiusX * (1 - cos) : radiusX * (1 + cos),
        quarter < 2 ? height - radiusY * (1 - sin) : radiusY * (1 + sin),
      ];
    }),
  );
}

/** An object's shape where it lies. One that has no extent has none. */
export function outlineOf(object: RawObject & Projected): Outline | undefined {
  const { width = 0, height = 0, polygon, polyline } = object;
  const shape = shapeName(object);
  const drawn = (polygon ?? polyline)?.map(({ x, y }): Corner => [x, y]);
  if (shape === 'point' || shape === 'text' || (drawn ? drawn.length < 2 : width + height === 0)) return undefined;
  const radius = Math.min(width, height) / 2;
  let outline = boxOutline([0, 0, width, height]);
  if (drawn) outline = polygon && drawn.length > 2 ? { polygon: drawn } : { line: drawn };
  else if (radius === 0)
    outline = {
      line: [
        [0, 0],
        [width, height],
      ],
    };
  else if (shape === 'ellipse') outline = { polygon: rounded(width, height, width / 2, height / 2) };
  else if (shape === 'capsule') outline = { polygon: rounded(width, height, radius, radius) };
  return mapCorners(outline, ([x, y]) => placeOn(object, x, y));
}

/** A polygon that crosses itself has no inside, so only its sides are solid. `report` hears why. */
export function solidOutline(outline: Outline, report: (message: string) => void): Outline | undefined {
  const fault = orInputError(() => checkOutline(outline));
  if (!(fault instanceof InputError)) return outline;
  const { polygon, oneWay } = outline;
  const sides = polygon && orInputError(() => checkOutline({ line: [...polygon, polygon[0]], oneWay }));
  const isKept = sides && !(sides instanceof InputError);
  report(`${fault.message} ${isKept ? 'Only its sides are solid.' : 'It stops nothing.'}`);
  return isKept ? sides : undefined;
}
