// Finds or installs Chromium, and starts it so that WebGPU and WebGL2 both draw without a GPU.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The headless shell has no browser window to build for each page, so the tests take a third less time in it. It also lets WebGL frames pile up undrawn, so it can't time them. */
const SHELL = 'chromium-headless-shell';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const QUIET = '--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync';
/** The address bar's hidden pages would load with every window. This replaces Playwright's own list. */
const LEAN =
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,MediaRouter';
const SOFTWARE_GPU = `--enable-unsafe-webgpu --enable-features=Vulkan --use-angle=swiftshader --use-vulkan=swiftshader
  --use-webgpu-adapter=swiftshader --enable-unsafe-swiftshader`;

/** WebGL2 alone. The CPU puts its pages together for a third less than the software GPU does, but can't show a WebGPU canvas. */
export const ONLY_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing'];

/** The machine's own GPU, on Linux through Vulkan, which needs no display. */
export const REAL_GPU = [
  ...['--enable-gpu', '--ignore-gpu-blocklist', '--enable-unsafe-webgpu'],
  ...(process.platform === 'linux'
    ? ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface']
    : []),
];

function find(names) {
  const onPath = names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function install(names) {
  const run = (command) => spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status === 0;
  console.error('Installing Chromium for the browser tests…');
  const byApt =
    process.getuid?.() === 0 &&
    run('apt-get update') &&
    [...new Set([names[0], BROWSERS[0]])].some((name) =>
      run(`DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${name} fonts-liberation`),
    );
  if (!byApt) run('npx playwright-core install chromium');
}

/** The path of Chromium: `CHROMIUM_PATH`, or one on the PATH, or one that this installs. */
export function ensureChromium(isTimed = false) {
  const names = isTimed ? BROWSERS : [SHELL, ...BROWSERS];
  const given = process.env.CHROMIUM_PATH;
  if (given && !existsSync(given)) throw new Error(`CHROMIUM_PATH is ${given}, and there is no such file.`);
  if (!given && !find(names)) install(names);
  const path = given || find(names);
  if (!path)
    throw new Error('The browser tests need Chromium, and installing it failed. Install it, or set CHROMIUM_PATH.');
  return path;
}

export function launchChromium({ args = SOFTWARE_GPU.split(/\s+/), extraArgs = [], isTimed = false } = {}) {
  return chromium.launch({
    executablePath: ensureChromium(isTimed),
    args: [...QUIET.split(' '), LEAN, ...args, ...extraArgs],
  });
}
