import type { Outline } from '../../engine/formats/outlines.ts';
import { groundExtent, toGround, toPicture, type Projected } from '../../engine/layouts/projection.ts';
import { centred, type Figure } from '../../engine/protocol/editing.ts';
import { worldPointAt, type Sight } from '../../engine/protocol/view.ts';
import { cornersOfBox, turn, type Point } from '../scene/geometry.ts';
import { pointsAlong } from '../scene/solids.ts';
import type { Box } from '../scene/spatial-index.ts';

export const INK = {
  selection: '#ffa63d',
  body: '#5ff2ff',
  spawner: '#8de08f',
  world: '#e3e5ea',
  camera: '#b78cff',
  light: '#ffe36e',
  solid: '#8fc2ff',
  /** Under a line, so that it shows on any ground. */
  shadow: '#000a',
  region: '#ff8ad8',
  link: '#f4f4f8',
  path: '#ffd23d',
  bad: '#ff6b5e',
};

type Canvas2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Transforms a canvas so that what is drawn next goes through `map`, which is `toPicture` or `toGround`. */
export function slant(context: Canvas2d, view: Projected, map: typeof toPicture): void {
  const [across, down] = [map(view, { x: 1, y: 0 }), map(view, { x: 0, y: 1 })];
  context.transform(across.x, across.y, down.x, down.y, 0, 0);
}

/** Draws over the viewport in world coordinates, with lines and text that keep their size on screen. */
export class Pen {
  /** The size of a CSS pixel, in world pixels. */
  readonly pixel: number;
  /** A box of the world that holds all that is in sight. */
  readonly view: Box;

  /** @internal */
  constructor(
    /** It is set up for world coordinates. */
    readonly context: CanvasRenderingContext2D,
    private readonly sight: Sight,
    cssWidth: number,
  ) {
    const { canvas } = context;
    const scale = canvas.width / sight.width;
    this.pixel = sight.width / cssWidth;
    const { width, height } = groundExtent(sight);
    this.view = {
      left: sight.x - width / 2,
      top: sight.y - height / 2,
      right: sight.x + width / 2,
      bottom: sight.y + height / 2,
    };
    context.reset();
    context.setTransform(scale, 0, 0, scale, (sight.width * scale) / 2, (sight.height * scale) / 2);
    slant(context, sight, toPicture);
    context.translate(-sight.x, -sight.y);
  }

  /** Strokes all that `trace` adds to the path. */
  stroke(color: string, trace: () => void, { width = 1, dashed = false } = {}): void {
    const { context, pixel } = this;
    context.beginPath();
    trace();
    context.strokeStyle = color;
    context.lineWidth = width * pixel;
    context.setLineDash(dashed ? [6 * pixel, 4 * pixel] : []);
    this.upright({ x: 0, y: 0 }, () => context.stroke());
  }

  /** Runs `draw` with the origin at a point, and with the screen's own axes, which differ from the world's in an isometric game. */
  upright({ x, y }: Point, draw: () => void): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    slant(context, this.sight, toGround);
    draw();
    context.restore();
  }

  /** @internal The point of the world that lies so many CSS pixels from the picture's left and top edges. A negative `down` counts from its bottom. */
  atEdge(right: number, down: number): Point {
    const { sight, pixel } = this;
    return worldPointAt(sight, {
      x: (right * pixel) / sight.width - 0.5,
      y: (down * pixel) / sight.height - Math.sign(down) / 2,
    });
  }

  /** Fills all that `trace` adds to the path. */
  fill(color: string, trace: () => void): void {
    this.context.beginPath();
    trace();
    this.context.fillStyle = color;
    this.context.fill();
  }

  /** Adds a rectangle to the path. It is cut to just outside the view: a dashed edge a million pixels long would take seconds. */
  box({ left, top, right, bottom }: Box): void {
    const { view, pixel } = this;
    const across = (x: number) => Math.min(Math.max(x, view.left - 9 * pixel), view.right + 9 * pixel);
    const down = (y: number) => Math.min(Math.max(y, view.top - 9 * pixel), view.bottom + 9 * pixel);
    this.context.rect(across(left), down(top), across(right) - across(left), down(bottom) - down(top));
  }

  /** Adds a line through some points to the path. */
  line(...points: Point[]): void {
    points.forEach(({ x, y }, index) => this.context[index === 0 ? 'moveTo' : 'lineTo'](x, y));
  }

  /** @internal */
  outline(figure: Figure): void {
    this.turnedBox(centred(figure));
  }

  /** Adds a turned rectangle to the path, such as an entity's `boxOf`. */
  turnedBox(box: { x: number; y: number; width: number; height: number; angle: number; isometric?: number }): void {
    const corners = cornersOfBox(box);
    this.line(...corners, corners[0]);
  }

  /** Adds a circle to the path. */
  circle(x: number, y: number, radius: number): void {
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** @internal A body: a circle if it has a radius, and otherwise a box. */
  shape(x: number, y: number, halfWidth: number, halfHeight: number, radius: number, angle = 0): void {
    if (radius > 0) return this.circle(x, y, radius);
    this.line(...cornersOfBox({ x, y, width: halfWidth * 2, height: halfHeight * 2, angle }));
    this.context.closePath();
  }

  /** @internal Polygons are shaded, and what is one-way is dashed. */
  solids(outlines: readonly Outline[], color = INK.solid, width = 1): void {
    const trace = (wanted: (outline: Outline) => unknown) => () => {
      for (const outline of outlines) if (wanted(outline)) this.line(...pointsAlong(outline));
    };
    this.fill(
      `${color}33`,
      trace(({ polygon }) => polygon),
    );
    this.stroke(
      INK.shadow,
      trace(() => true),
      { width: width + 1.5 },
    );
    for (const dashed of [false, true])
      this.stroke(
        color,
        trace(({ oneWay = false }) => oneWay === dashed),
        { dashed, width },
      );
  }

  /** Adds a line with a head at its end to the path. */
  arrow(from: Point, to: Point): void {
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const [left, right] = [-1, 1].map((side) => turn({ x: -10 * this.pixel, y: side * 5 * this.pixel }, angle));
    this.line(from, to);
    this.line({ x: to.x + left.x, y: to.y + left.y }, to, { x: to.x + right.x, y: to.y + right.y });
  }

  /** Writes a line of text above and to the right of a point. */
  label(text: string, point: Point, color: string): void {
    const { context, pixel } = this;
    this.upright(point, () => {
      context.scale(pixel, pixel);
      context.font = '11px system-ui, sans-serif';
      context.fillStyle = '#000b';
      context.fillRect(0, -17, context.measureText(text).width + 10, 16);
      context.fillStyle = color;
      context.fillText(text, 5, -5);
    });
  }
}
