// three.js only logs a GPU's errors, and draws on with a blank picture. This hears them on either back end.
import type { Gpu } from './gpu.ts';

/** As much of a back end as is read here: WebGPU's has the device, and WebGL's the context. */
interface Api {
  device?: GPUDevice;
  gl?: WebGL2RenderingContext;
}

const apiOf = (gpu: Gpu) => gpu.backend as Api;

/** The most pixels in a side of a texture or of the canvas. */
export function largestSide(gpu: Gpu): number {
  const { device, gl } = apiOf(gpu);
  if (device) return device.limits.maxTextureDimension2D;
  const limits = [gl!.MAX_TEXTURE_SIZE, gl!.MAX_RENDERBUFFER_SIZE].map((name) => gl!.getParameter(name));
  return Math.min(...limits, ...gl!.getParameter(gl!.MAX_VIEWPORT_DIMS));
}

/** Calls back with the message of each validation error, lack of memory, and shader or pipeline that fails. */
export function watchFaults(gpu: Gpu, report: (message: string) => void): void {
  const { device } = apiOf(gpu);
  Object.assign(gpu, { onError: ({ message }: { message: string }) => report(message) });
  gpu.debug.onShaderError = (gl, program, ...shaders) => {
    const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
    if (!gl.isContextLost()) report(logs.find(Boolean) ?? 'A shader did not compile.');
  };
  if (!device) return;
  // A pipeline's error never reaches `onError`, because three.js makes each inside an error scope of its own.
  const [pop, create] = [device.popErrorScope.bind(device), device.createRenderPipelineAsync.bind(device)];
  device.popErrorScope = () => pop().then((error) => (error && report(error.message), error));
  device.createRenderPipelineAsync = (descriptor) =>
    create(descriptor).catch((error: Error) => (report(error.message), Promise.reject(error)));
}

/** WebGL tells of a texture that it has no memory for only when it is asked, which waits for the GPU. */
export function webglFault(gpu: Gpu): string | undefined {
  const { gl } = apiOf(gpu);
  const code = gl?.getError();
  if (!gl || !code || code === gl.CONTEXT_LOST_WEBGL) return undefined;
  return code === gl.OUT_OF_MEMORY ? 'The GPU is out of memory.' : `WebGL gave the error ${code}.`;
}
