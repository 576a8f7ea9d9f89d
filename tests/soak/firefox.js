import { openInFirefox } from '../firefox.js';
import { replayedIn } from './replayed.js';

export default async function* firefox() {
  let close;
  try {
    yield* replayedIn('Firefox', (address) => (close = openInFirefox(address)));
  } finally {
    await close?.();
  }
}
