import { arcadeMenus, defineView, element, setText } from 'emberfield/player';
import type { Hud } from './game.ts';
import './style.css';

export default defineView({
  title: 'Fireflies',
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
