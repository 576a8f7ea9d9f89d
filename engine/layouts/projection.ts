// Where the flat world lies in the picture. The rules' camera, packing, the page and the editor all go by this.

interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

export interface Projected {
  /** In an isometric game: how many times as wide as high a square of the world is drawn. Its height is its side. */
  isometric?: number;
}

/** A point of the world, or a way in it, in the picture's pixels. */
export const toPicture = ({ isometric }: Projected, { x, y }: Point): Point =>
  isometric ? { x: ((x - y) * isometric) / 2, y: (x + y) / 2 } : { x, y };

/** The point of the ground that is drawn at a point of the picture. It undoes `toPicture`. */
export const toGround = ({ isometric }: Projected, { x, y }: Point): Point =>
  isometric ? { x: y + x / isometric, y: y - x / isometric } : { x, y };

/** The size of the picture that holds a rectangle of the world. */
export const pictureExtent = ({ isometric }: Projected, { width, height }: Size): Size =>
  isometric ? { width: ((width + height) * isometric) / 2, height: (width + height) / 2 } : { width, height };

/** The size of the rectangle of the world that holds all that a picture shows. */
export function groundExtent({ isometric, width, height }: Projected & Size): Size {
  const side = isometric && height + width / isometric;
  return { width: side || width, height: side || height };
}

const hold = (centre: number, size: number, room: number) =>
  size >= room ? room / 2 : Math.min(Math.max(centre, size / 2), room - size / 2);

/** The nearest centre at which a view stays inside the picture of the world. On an axis where the view is larger, that is the middle. */
export function heldInside(shown: Projected & Size, centre: Point, world: Size): Point {
  if (!shown.isometric)
    return { x: hold(centre.x, shown.width, world.width), y: hold(centre.y, shown.height, world.height) };
  const inside = { x: hold(centre.x, 0, world.width), y: hold(centre.y, 0, world.height) };
  const whole = pictureExtent(shown, world);
  const { x, y } = toPicture(shown, inside);
  const fromLeft = x + (world.height * shown.isometric) / 2;
  const way = toGround(shown, {
    x: hold(fromLeft, shown.width, whole.width) - fromLeft,
    y: hold(y, shown.height, whole.height) - y,
  });
  return { x: inside.x + way.x, y: inside.y + way.y };
}
