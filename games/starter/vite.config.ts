import { emberfield } from 'emberfield/vite';
import { defineConfig } from 'vite';

export default defineConfig({ plugins: [emberfield()] });
