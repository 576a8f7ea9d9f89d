import { GPUTimer } from 'three/webgpu';
import { InputError, unknownName } from '../config/input-error.ts';
import { largestSide, watchFaults, webglFault } from './gpu-faults.ts';
import type { Backend } from './gpu.ts';
import { Painter, type Kit } from './painter.ts';

/** Chromium silently gives WebGL a smaller buffer than a canvas of more pixels asks for. */
const MOST_PIXELS = 5760 * 5760;

/** The main view's painter, which also owns the GPU. */
export class Renderer extends Painter {
  /** The draw calls of the last frame. */
  drawCalls = 0;
  /** Called once, when the context or the device is lost. */
  onLoss = () => {};
  /** Called once, at the first error of the GPU's. Some or all of the picture is then missing. */
  onFault: (message: string) => void = () => {};
  /** While set, it hears the GPU's milliseconds for some frames, or `undefined` if the browser does not give them. */
  onGpuTime?: (ms?: number) => void;
  private isTiming = false;
  private readonly failure = new AbortController();
  private readonly largestSide: number;
  /** The textures that the GPU had when it was last asked for errors. */
  private checkedTextures = 0;
  isLost = false;

  constructor(kit: Kit) {
    super(kit);
    const { gpu, game, materials, atlas } = kit;
    const { layers } = game.vocabulary;
    const unknown = Object.keys(materials).find((layer) => !layers.includes(layer));
    if (unknown !== undefined) throw new InputError(`the view's materials: ${unknownName('layer', unknown, layers)}`);
    this.largestSide = largestSide(gpu);
    if (atlas && atlas.size > this.largestSide)
      throw new InputError(
        `The game's art needs textures of ${atlas.size} px, and this device takes at most ${this.largestSide}.`,
      );
    watchFaults(gpu, (message) => this.fail(message));
    gpu.info.autoReset = false;
    gpu.onDeviceLost = () => {
      if (this.isLost) return;
      this.isLost = true;
      this.onLoss();
    };
  }

  get backend(): Backend {
    return this.kit.backend;
  }

  get canvas(): HTMLCanvasElement {
    return this.kit.gpu.domElement;
  }

  /** Sets the canvas's size, in device pixels. One that the GPU can't take is drawn smaller, and stretched. */
  resize(width: number, height: number): void {
    const scale = Math.min(1, this.largestSide / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
    const [across, down] = [width, height].map((side) => Math.max(Math.floor(side * scale), 1));
    this.kit.gpu.setSize(across, down, false);
  }

  /** Runs all the painting of one frame, and counts it. Only one frame at a time is timed, because the answer takes a few to come. */
  frame(paint: () => void): void {
    const { gpu } = this.kit;
    const timer = this.onGpuTime && !this.isTiming ? new GPUTimer(gpu) : undefined;
    gpu.info.reset();
    timer?.begin();
    paint();
    this.drawCalls = gpu.info.render.drawCalls;
    const { textures } = gpu.info.memory;
    if (textures > this.checkedTextures) this.fail(webglFault(gpu));
    this.checkedTextures = textures;
    this.isTiming ||= timer !== undefined;
    timer?.end().then(
      (time) => {
        this.isTiming = false;
        this.onGpuTime?.(time?.delta);
      },
      () => {}, // the device is gone
    );
  }

  /** Builds every shader now, so that the first burst of a game does not stall a frame. */
  async warmUp(): Promise<void> {
    this.meshes.setVisible(true);
    // After a pipeline has failed, three.js may never finish.
    const { signal } = this.failure;
    const failed = new Promise((resolve) => signal.addEventListener('abort', resolve));
    if (!signal.aborted) await Promise.race([this.kit.gpu.compileAsync(this.meshes.scene, this.meshes.camera), failed]);
  }

  override dispose(): void {
    const { atlas, font, gpu } = this.kit;
    this.isLost = true;
    super.dispose();
    for (const part of [atlas, font]) part?.dispose();
    void gpu.dispose();
  }

  private fail(message?: string): void {
    if (message === undefined || this.isLost || this.failure.signal.aborted) return;
    this.failure.abort();
    this.onFault(message);
  }
}
