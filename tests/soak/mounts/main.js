import { mount } from 'emberfield/player';
import horde from '../../../games/horde/game.ts?view';

window.mountHorde = (backend) => mount(document.body, horde, { backend, state: 'play', seed: 1, paused: true });
