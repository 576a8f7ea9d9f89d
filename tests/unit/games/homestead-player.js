// Plays Homestead as its hints say, through the commands alone.
import { isFree } from '../../../games/homestead/systems/building.ts';

const TREES_AT_A_TIME = 6;
const kind = (name) => ({ name });

/** Call it every few seconds. */
export function playWell(game) {
  const [store] = game.entities('store');
  const { settlers, beds, fields, stock, daysToWinter } = game.snapshot().hud;
  const distance = ({ x, y }) => Math.hypot(x - store.x, y - store.y);
  const sites = game.entities('site');
  const planned = (sort) => sites.filter((site) => site.sort === sort).length;
  function build(sort) {
    for (let step = 0; step < 400; step++) {
      const [angle, reach] = [step * 2.4, 110 + step];
      const to = { x: store.x + Math.cos(angle) * reach, y: store.y + Math.sin(angle) * reach };
      if (isFree(game.context, sort, to, 1)) return game.send('place', { sort, from: to, to });
    }
  }

  const marked = game.entities('chore').filter(({ job }) => job === 'fell').length;
  if (marked === 0 && stock[0] < settlers * 8) {
    const trees = [...game.pool(kind('tree'))].sort((a, b) => distance(a) - distance(b)).slice(0, TREES_AT_A_TIME);
    for (const { x, y } of trees) game.send('mark', { job: 'fell', from: { x, y }, to: { x, y } });
  }
  if (beds + planned('house') * 5 < settlers) build('house');
  else if ((fields + planned('field')) * 7 < settlers && daysToWinter > 2) build('field');
}
