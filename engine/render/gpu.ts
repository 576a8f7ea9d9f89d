import { LinearSRGBColorSpace, Renderer as Gpu } from 'three/webgpu';
import { InputError } from '../config/input-error.ts';

export type Backend = 'webgpu' | 'webgl2';

export const BACKENDS: readonly Backend[] = ['webgpu', 'webgl2'];

export const BACKEND_NAMES = { webgpu: 'WebGPU', webgl2: 'WebGL2' };

export type { Gpu };

/** `WebGPURenderer` is this with both back ends and every lit material built in, which is a third more to download. */
async function start(backend: Backend): Promise<Gpu> {
  const { default: Implementation } = await (backend === 'webgpu'
    ? import('./webgpu-backend.ts')
    : import('./webgl-backend.ts'));
  const options = { alpha: false, depth: false, antialias: false };
  const gpu = new Gpu(new Implementation(options), options);
  // Colours are blended as they are written, like canvas 2D's. Converting the output would cost a second pass.
  gpu.outputColorSpace = LinearSRGBColorSpace;
  return gpu.init();
}

/** Starts three.js on the back end that was asked for, or else on WebGPU with WebGL2 to fall back on. */
export async function startGpu(wanted?: Backend): Promise<{ gpu: Gpu; backend: Backend }> {
  for (const backend of wanted ? [wanted] : BACKENDS) {
    if (backend === 'webgpu' && !(await navigator.gpu?.requestAdapter().catch(() => null))) continue;
    const gpu = await start(backend).catch(() => undefined);
    if (gpu) return { gpu, backend };
  }
  throw new InputError(
    wanted
      ? `This browser has no ${BACKEND_NAMES[wanted]}. Leave out "backend" to use whichever it has.`
      : 'This browser has neither WebGPU nor WebGL2. Turn on hardware acceleration, or use a current browser.',
  );
}
