import { checkCrowd } from '../crowd-check.js';

const phaser = {
  id: 'crowd-phaser',
  async measure(lab) {
    const page = await lab.open('tests/bench/pages/phaser.html');
    const { start, side } = await page.evaluate((count) => window.prepare(count), lab.size(10_000));
    const timer = (name) => () => page.evaluate((name) => window.time(name, 30), name);
    const [ours, theirs] = await lab.interleave(10, timer('emberfield'), timer('phaser'));
    for (const name of ['emberfield', 'phaser'])
      checkCrowd(name, start, await page.evaluate((name) => window.sides[name].bodies(), name), side);
    return {
      work: '`crowd` 10,000, tick with packing',
      ours: { samples: ours },
      peer: { label: 'Phaser Arcade', samples: theirs },
      goal: { faster: 20 },
    };
  },
};

export default [phaser];
