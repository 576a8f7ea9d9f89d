import { arcadeMenus, defineView, element, setText } from 'emberfield/player';
import { assets } from './assets.ts';
import type { Hud } from './game.ts';

export default defineView({
  worker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  files: import.meta.glob(['./tuning.json', './scenes/*', './art/**'], {
    query: '?url',
    import: 'default',
    eager: true,
  }),
  assets,
  hud(root, player) {
    const tally = root.appendChild(element('div', { class: 'tally' }));
    const setOutcome = arcadeMenus(player, {
      title: 'Fireflies',
      tagline: 'Fill your jar before the time is up. They are shy, so drive them into a corner.',
      controls: [
        { keys: 'WASD or arrows', does: 'move', actions: ['left', 'right', 'up', 'down'] },
        { keys: 'P', does: 'pause', actions: ['pause'] },
      ],
    });
    return ({ caught, goal, secondsLeft }: Hud, state) => {
      tally.hidden = state === 'menu';
      setText(tally, `${caught} / ${goal} · ${secondsLeft} s`);
      setOutcome({ title: caught >= goal ? 'A jar full of light' : 'Time is up', detail: `You caught ${caught}.` });
    };
  },
});
