// Writes the API reference and llms.txt: `npm run api`.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { writeGuide } from './assistant-guide.js';
import { writeApi } from './pages.js';
import { readApi } from './read-api.js';

rmSync('docs/api', { recursive: true, force: true });
mkdirSync('docs/api');
for (const [path, text] of Object.entries(writeApi(readApi()))) writeFileSync(path, text);
writeFileSync('llms.txt', writeGuide());
