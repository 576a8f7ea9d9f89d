const KEYS = { r: 'ArrowRight', d: 'ArrowDown', l: 'ArrowLeft', u: 'ArrowUp' };
/** Each leg is a way and a number of cells. */
const ROUTE = 'd2 l14 d3 r3 d2 l3 d3 r6 u6 r3 d6 r3 u5 r2';

async function wind(page, step) {
  for (const leg of ROUTE.split(' ')) {
    await page.keyboard.press(KEYS[leg[0]]);
    await step(9 * Number(leg.slice(1)));
  }
  await step(6);
}

const CLOSE_UP = ['board.columns=20', 'board.rows=15', 'snake.length=17', 'food.count=14'];

export default [
  { scene: 'classic', query: CLOSE_UP.map((value) => `set=${value}`).join('&'), pose: wind },
  { scene: 'pit', query: 'set=board.zoom=0.42', pose: (page, step) => step(112) },
];
