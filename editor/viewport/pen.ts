import type { Outline } from '../../engine/formats/outlines.ts';
import { centred, type Figure } from '../../engine/protocol/editing.ts';
import type { Sight } from '../../engine/protocol/view.ts';
import { turn, type Point } from '../scene/geometry.ts';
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

export function cornersOf({
  x,
  y,
  width,
  height,
  angle,
}: Pick<Figure, 'x' | 'y' | 'width' | 'height' | 'angle'>): Point[] {
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([across, down]) => {
    const arm = turn({ x: (across * width) / 2, y: (down * height) / 2 }, angle);
    return { x: x + arm.x, y: y + arm.y };
  });
}

/** Draws over the viewport in world coordinates, with lines and text that keep their size on screen. */
export class Pen {
  /** The size of a CSS pixel, in world pixels. */
  readonly pixel: number;
  /** What is in sight. */
  readonly view: Box;

  /** @internal */
  constructor(
    /** It is set up for world coordinates. */
    readonly context: CanvasRenderingContext2D,
    sight: Sight,
    cssWidth: number,
  ) {
    const { canvas } = context;
    const scale = canvas.width / sight.width;
    this.pixel = sight.width / cssWidth;
    this.view = {
      left: sight.x - sight.width / 2,
      top: sight.y - sight.height / 2,
      right: sight.x + sight.width / 2,
      bottom: sight.y + sight.height / 2,
    };
    context.reset();
    context.setTransform(scale, 0, 0, scale, -this.view.left * scale, -this.view.top * scale);
  }

  /** Strokes all that `trace` adds to the path. */
  stroke(color: string, trace: () => void, { width = 1, dashed = false } = {}): void {
    const { context, pixel } = this;
    context.beginPath();
    trace();
    context.strokeStyle = color;
    context.lineWidth = width * pixel;
    context.setLineDash(dashed ? [6 * pixel, 4 * pixel] : []);
    context.stroke();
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
  turnedBox(box: { x: number; y: number; width: number; height: number; angle: number }): void {
    const corners = cornersOf(box);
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
    this.line(...cornersOf({ x, y, width: halfWidth * 2, height: halfHeight * 2, angle }));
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
  label(text: string, { x, y }: Point, color: string): void {
    const { context, pixel } = this;
    context.save();
    context.translate(x, y);
    context.scale(pixel, pixel);
    context.font = '11px system-ui, sans-serif';
    context.fillStyle = '#000b';
    context.fillRect(0, -17, context.measureText(text).width + 10, 16);
    context.fillStyle = color;
    context.fillText(text, 5, -5);
    context.restore();
  }
}
