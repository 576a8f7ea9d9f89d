import { defineConfig } from 'vitest/config';
import { alias } from './vite.config.ts';

/** The files that `npm test` leaves to `npm run test:long`, so that it takes under ten minutes on two cores. */
const LONG = {
  unit: 'threads history games/witch games/landslide games/legions games/space-attack editor/model editor/scene-model sim/separation limits',
  browser:
    'benchmark drawing effects faults host-pages legions levels live-editing menus one-file package physics playground playground-sandbox project-files rooms scene-editor scene-saving studio thread-hashes threads time-travel tuning views',
};

/** With `--mode quick` or `--mode long` it is only those, and else all. `ALL_TESTS` makes one run of both, which builds the gallery once. */
function filesOf(project, mode) {
  const long = LONG[project].split(' ').map((name) => `tests/${project}/${name}.test.js`);
  return {
    include: mode === 'long' ? long : [`tests/${project}/**/*.test.js`],
    exclude: mode === 'quick' && !process.env.ALL_TESTS ? long : [],
  };
}

export default defineConfig(({ mode }) => ({
  resolve: { alias },
  test: {
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Its CommonJS build sits in an ES module package, so Node can't load it as it is.
    server: { deps: { inline: ['maxrects-packer'] } },
    projects: [
      { extends: true, test: { name: 'unit', ...filesOf('unit', mode) } },
      {
        extends: true,
        test: {
          name: 'browser',
          ...filesOf('browser', mode),
          globalSetup: 'tests/browser/serve-project.js',
          expect: { poll: { timeout: 60_000 } },
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
}));
