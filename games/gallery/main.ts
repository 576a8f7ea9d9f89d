// Each page loads only its own code: the playground's has no engine outside its frame.
import './style.css';

const query = new URLSearchParams(location.search);
const game = query.get('game');
const { body } = document;
if (query.has('playground')) void import('./playground-page.ts').then(({ showExamples }) => showExamples(body));
else if (query.has('benchmark')) void import('./bench-page.ts').then(({ showBench }) => showBench(body));
else if (game === null) void import('./gallery-page.ts').then(({ showGallery }) => showGallery(body));
else void import('./play-page.ts').then(({ showGame }) => showGame(body, game, query));
