// A build fetches this only for a game with lists or objects in its state.
export { keepTogether, walkData } from '../../formats/plain-data.ts';
