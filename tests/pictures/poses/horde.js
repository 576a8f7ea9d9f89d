const roam = 'set=hero.pilot=roaming';

export default [
  { scene: 'classic', query: `${roam}&set=spawn.first=0.04&set=levels.first=3`, pose: (page, step) => step(7700) },
  { scene: 'siege', query: 'set=look.widest=0.6', pose: (page, step) => step(1500) },
  {
    scene: 'million',
    async pose(page, step) {
      await page.mouse.move(400, 300);
      await page.mouse.wheel(0, 20_000);
      await step(90);
    },
  },
  {
    scene: 'siege',
    query: 'set=look.widest=0.75',
    path: 'docs/images/horde.jpg',
    viewport: { width: 1600, height: 940 },
    pose: (page, step) => step(1873),
  },
];
