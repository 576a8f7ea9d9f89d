// Finds or installs Firefox, and opens a page in it with no window.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { firefox } from 'playwright-core';

/** With no names resolved, it reaches nothing but the test's own server. */
const PREFERENCES = {
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.connectivity-service.enabled': false,
};

function find() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['firefox-esr', 'firefox'].flatMap((name) => folders.map((folder) => join(folder, name)));
  return [process.env.FIREFOX_PATH, ...onPath, firefox.executablePath()].find((path) => path && existsSync(path));
}

/** The path of Firefox: `FIREFOX_PATH`, or one on the PATH, or one that this installs. */
export function ensureFirefox() {
  const run = (command) => spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status === 0;
  const byApt = () =>
    process.getuid?.() === 0 &&
    run('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends firefox-esr');
  if (!find() && !byApt()) run('npx playwright-core install firefox');
  if (!find())
    throw new Error('The browser tests need Firefox, and installing it failed. Install it, or set FIREFOX_PATH.');
  return find();
}

/** Returns the function that closes it. */
export function openInFirefox(address) {
  const profile = mkdtempSync(join(tmpdir(), 'emberfield-firefox-'));
  const lines = Object.entries(PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const browser = spawn(ensureFirefox(), ['--headless', '--no-remote', '--profile', profile, address], {
    stdio: 'ignore',
    env: { ...process.env, HOME: profile },
  });
  const ended = once(browser, 'exit');
  return async () => {
    browser.kill();
    await ended;
    rmSync(profile, { recursive: true, maxRetries: 10 });
  };
}
