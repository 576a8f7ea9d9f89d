// A module of its own, so that a browser downloads only the back end that it uses.
export { WebGLBackend as default } from 'three/webgpu';
