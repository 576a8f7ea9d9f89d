import { toGround } from '../../engine/layouts/projection.ts';
import { centred, CENTRED, NO_FRAME, type Figure } from '../../engine/protocol/editing.ts';
import type { Manifest } from '../../engine/assets/manifest.ts';
import { rasterize } from '../../engine/render/images.ts';
import type { Point } from '../scene/geometry.ts';
import { applyInk, sharesOf, type Ink } from '../scene/ink.ts';
import { INK, slant } from './pen.ts';
import { element } from '../../engine/page/element.ts';
import { figureOfSprite } from '../scene/sprite-figure.ts';

/** The longest side at which the editor keeps a frame. */
const MAX_SIDE = 384;
const MAX_TINTED = 256;
const THUMBNAIL = 96;

/** A game's frames for a 2D canvas: the palette's pictures, what is being dragged, and which pixels a click hits. */
export class Pictures {
  private readonly pixels = new Map<number, ImageData>();
  private readonly tinted = new Map<string, OffscreenCanvas>();

  constructor(
    private readonly manifest: Manifest,
    private readonly images: Map<string, CanvasImageSource>,
  ) {}

  /** Whether a figure draws anything at a point, given from its centre and along its own axes. */
  covers({ frame, width, height, flipX, flipY }: Figure, { x, y }: Point): boolean {
    const [across, down] = [(flipX ? -x : x) / width, (flipY ? -y : y) / height];
    if (frame === 0) return Math.hypot(across, down) <= 0.5;
    if (Math.abs(across) >= 0.5 || Math.abs(down) >= 0.5) return false;
    const pixels = this.pixelsOf(frame);
    return (
      pixels.data[
        (Math.floor((down + 0.5) * pixels.height) * pixels.width + Math.floor((across + 0.5) * pixels.width)) * 4 + 3
      ] > 40
    );
  }

  draw(
    context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
    figure: Figure,
    ink: Ink = { shares: sharesOf(figure.tint) },
  ): void {
    const { x, y, width, height, angle, frame, alpha, flipX, flipY } = centred(figure);
    context.save();
    context.translate(x, y);
    slant(context, figure, toGround);
    context.rotate(angle);
    if (frame === NO_FRAME) {
      Object.assign(context, {
        fillStyle: `${INK.region}22`,
        strokeStyle: INK.region,
        lineWidth: 2 / Math.hypot(context.getTransform().a, context.getTransform().b),
      });
      context.fillRect(-width / 2, -height / 2, width, height);
      context.strokeRect(-width / 2, -height / 2, width, height);
      return context.restore();
    }
    context.globalAlpha *= Math.min(Math.max(alpha, 0), 1);
    context.scale(flipX ? -width : width, flipY ? -height : height);
    if (frame > 0) context.drawImage(this.canvasOf(frame, ink), -0.5, -0.5, 1, 1);
    else {
      context.fillStyle = `color(srgb ${ink.shares.join(' ')})`;
      context.beginPath();
      context.arc(0, 0, 0.5, 0, 2 * Math.PI);
      context.fill();
    }
    context.restore();
  }

  thumbnail(figure: Figure, ink?: Ink): HTMLCanvasElement {
    const canvas = element('canvas', { width: String(THUMBNAIL), height: String(THUMBNAIL) });
    const scale = (THUMBNAIL * (figure.frame === 0 ? 0.7 : 1)) / Math.max(figure.width, figure.height, 1e-6);
    const fitted = { x: THUMBNAIL / 2, y: THUMBNAIL / 2, width: figure.width * scale, height: figure.height * scale };
    this.draw(canvas.getContext('2d')!, { ...figure, ...fitted, ...CENTRED, isometric: 0 }, ink);
    return canvas;
  }

  thumbnailOf(sprite: string): HTMLCanvasElement | undefined {
    const { frames, animations } = this.manifest;
    const isNamed = ({ name }: { name: string }) => name === sprite;
    return frames.some(isNamed) || animations.some(isNamed)
      ? this.thumbnail(figureOfSprite(this.manifest, sprite))
      : undefined;
  }

  private pixelsOf(index: number): ImageData {
    const frame = this.manifest.frames[index];
    if (!frame) return new ImageData(1, 1); // new art, whose own pictures are still being decoded
    const scale = Math.min(2, MAX_SIDE / Math.max(frame.width, frame.height));
    const size = { width: Math.ceil(frame.width * scale), height: Math.ceil(frame.height * scale) };
    if (!this.pixels.has(index)) this.pixels.set(index, rasterize(this.images.get(frame.file)!, frame, size));
    return this.pixels.get(index)!;
  }

  private canvasOf(frame: number, ink: Ink): OffscreenCanvas {
    const key = JSON.stringify([frame, ink]);
    if (this.tinted.has(key)) return this.tinted.get(key)!;
    if (this.tinted.size === MAX_TINTED) this.tinted.clear();
    const { data, width, height } = this.pixelsOf(frame);
    const inked = new ImageData(data.slice(), width, height);
    const canvas = new OffscreenCanvas(width, height);
    applyInk(inked.data, ink);
    canvas.getContext('2d')!.putImageData(inked, 0, 0);
    this.tinted.set(key, canvas);
    return canvas;
  }
}
