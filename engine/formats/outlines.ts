// The outlines of solids, as a game, a scene or a map gives them.

/** An x and a y. */
export type Corner = readonly [x: number, y: number];

/** A solid polygon, which need not be convex, or a line through some points. With `oneWay`, it stops only what comes down on it. */
export type Outline = (
  { polygon: readonly Corner[]; line?: undefined } | { line: readonly Corner[]; polygon?: undefined }
) & {
  oneWay?: boolean;
};

/** One of a scene's own solids, in world pixels. */
export type SceneSolid = Outline & { id: string };

export const cornersOf = ({ polygon, line }: Outline) => polygon ?? line;

export function withCorners<Given extends Outline>(outline: Given, corners: readonly Corner[]): Given {
  return { ...outline, [outline.polygon ? 'polygon' : 'line']: corners };
}

/** The same outline with each corner where `move` puts it. */
export const mapCorners = <Given extends Outline>(outline: Given, move: (corner: Corner) => Corner): Given =>
  withCorners(outline, cornersOf(outline).map(move));

export function boxOutline([left, top, right, bottom]: readonly number[]): Outline {
  return {
    polygon: [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ],
  };
}
