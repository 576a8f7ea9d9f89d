// A build fetches it late through this module, as it does ../scenes/late-readers.ts.
export { keepTogether, walkData } from '../../formats/plain-data.ts';
