import { defineView } from 'emberfield/player';
import { assets } from './assets.ts';

export default defineView({
  worker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  files: import.meta.glob('./**/*.{json,svg}', { query: '?url', import: 'default', eager: true }),
  assets,
});
