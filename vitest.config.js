import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { alias } from './vite.config.ts';

/** The files that `npm test` leaves to `npm run test:long`, so that it takes under ten minutes on two cores. The longest are first. */
const LONG = {
  unit: 'editor/scene-model threads games/legions games/homestead room/absences editor/model history games/witch games/space-attack limits games/landslide',
  browser:
    'benchmark rooms thread-hashes menus scene-saving levels drawing package faults scene-editor threads project-files views tuning legions playground effects time-travel host-pages grids studio live-editing physics one-file playground-sandbox',
};

const longFiles = (project) => LONG[project].split(' ').map((name) => `tests/${project}/${name}.test.js`);

/** Vitest goes by a file's size, which leaves one core idle behind a short file with a long test. */
class LongFirst extends BaseSequencer {
  async sort(files) {
    const ranks = ['unit', 'browser'].flatMap(longFiles).reverse();
    const rank = ({ moduleId }) => ranks.findIndex((name) => moduleId.endsWith(name));
    return (await super.sort(files)).sort((a, b) => rank(b) - rank(a));
  }
}

/** With `--mode quick` or `--mode long` it is only those, and else all. `ALL_TESTS` makes one run of both, which builds the gallery once. */
function filesOf(project, mode) {
  const long = longFiles(project);
  return {
    include: mode === 'long' ? long : [`tests/${project}/**/*.test.js`],
    exclude: mode === 'quick' && !process.env.ALL_TESTS ? long : [],
  };
}

export default defineConfig(({ mode }) => ({
  resolve: { alias },
  test: {
    maxWorkers: 2,
    sequence: { sequencer: LongFirst },
    // Tests that build thousands of worlds would spend their time collecting garbage.
    execArgv: ['--max-semi-space-size=64', '--single-threaded-gc'],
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
