import { showBench } from './bench-page.ts';
import { showGallery } from './gallery-page.ts';
import { showGame } from './play-page.ts';
import './style.css';

const query = new URLSearchParams(location.search);
const game = query.get('game');
if (query.has('benchmark')) showBench(document.body);
else if (game === null) showGallery(document.body);
else void showGame(document.body, game, query);
