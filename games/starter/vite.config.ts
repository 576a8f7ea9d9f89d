import { emberfield } from 'emberfield/vite';
import { defineConfig } from 'vite';

// `require-corp` gives every browser threads, and blocks frames, pop-ups and files from other sites. If the page needs those, such as
// a video or a sign-in, leave the option out: Chromium keeps its threads, and the rest run on one.
export default defineConfig({ plugins: [emberfield({ headers: 'require-corp' })] });
