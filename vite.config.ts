import { defineConfig } from 'vite';
import { emberfield } from './editor/server/index.ts';

export default defineConfig({
  base: './',
  appType: 'mpa',
  plugins: [emberfield()],
  // Vite's scan sees neither workers nor the editor, and reloads the page when it meets their imports later.
  optimizeDeps: {
    entries: ['index.html'],
    include: [
      'comlink',
      'fastest-levenshtein',
      'fflate',
      'idb-keyval',
      'image-meta',
      'jsonc-parser',
      'lil-gui',
      'maxrects-packer',
      'three/tsl',
      'valibot',
    ],
  },
  build: { chunkSizeWarningLimit: 1000 },
});
