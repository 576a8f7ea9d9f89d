// Each example in the playground's frame, whose panels a low window leaves out.
import { readdirSync } from 'node:fs';

const TICKS = {
  armies: 330,
  errands: 1100,
  survivor: 800,
  towers: 700,
  scouts: 700,
  shapes: 170,
  galaxy: 60,
  bullets: 300,
  galton: 1500,
  ragdolls: 560,
  car: 30,
  brawler: 543,
  sand: 380,
  slime: 500,
  ants: 1300,
  castle: 660,
  hexes: 600,
};

export default readdirSync('games/examples').map((file) => {
  const name = file.replace('.ts', '');
  return {
    query: `playground=${name}`,
    path: `games/gallery/pictures/examples/${name}.jpg`,
    async pose(page, step) {
      await page.addStyleTag({
        content: '.playground iframe { position: fixed; left: 0; width: 640px; height: 360px; }',
      });
      await step(TICKS[name] ?? 200);
    },
  };
});
