// Finds or installs Chromium, and starts it so that WebGPU and WebGL2 both draw without a GPU.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const QUIET = '--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync';
const SOFTWARE_GPU = `--enable-unsafe-webgpu --enable-features=Vulkan --use-angle=swiftshader --use-vulkan=swiftshader
  --use-webgpu-adapter=swiftshader --enable-unsafe-swiftshader`;

function find() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function install() {
  const run = (command) => spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status === 0;
  console.error('Installing Chromium for the browser tests…');
  const byApt =
    process.getuid?.() === 0 && run('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium');
  if (!byApt) run('npx playwright-core install chromium');
}

/** The path of Chromium: `CHROMIUM_PATH`, or one on the PATH, or one that this installs. */
export function ensureChromium() {
  const given = process.env.CHROMIUM_PATH;
  if (given && !existsSync(given)) throw new Error(`CHROMIUM_PATH is ${given}, and there is no such file.`);
  if (!given && !find()) install();
  const path = given || find();
  if (!path)
    throw new Error('The browser tests need Chromium, and installing it failed. Install it, or set CHROMIUM_PATH.');
  return path;
}

export function launchChromium({ args = SOFTWARE_GPU.split(/\s+/), extraArgs = [] } = {}) {
  return chromium.launch({ executablePath: ensureChromium(), args: [...QUIET.split(' '), ...args, ...extraArgs] });
}
