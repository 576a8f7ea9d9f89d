import { mount, optionsFromUrl } from 'emberfield/player';
import view from '../../fixtures/grids/game.ts?view';

window.side = await mount(document.body, view, optionsFromUrl(location.search));
