import { centred, NO_FRAME, type Figure } from '../../engine/protocol/editing.ts';
import type { Manifest } from '../../engine/assets/manifest.ts';
import { rasterize } from '../../engine/render/images.ts';
import type { Point } from '../scene/geometry.ts';
import { applyInk, sharesOf, type Ink } from '../scene/ink.ts';
import { INK } from './pen.ts';

/** The longest side at which the editor keeps a frame. */
const MAX_SIDE = 384;
const MAX_TINTED = 256;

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

  private pixelsOf(index: number): ImageData {
    const frame = this.manifest.frames[index];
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
