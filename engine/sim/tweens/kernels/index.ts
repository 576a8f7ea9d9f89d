// The kernels that TypeScript calls.
export { stepTweens } from './tweens';
