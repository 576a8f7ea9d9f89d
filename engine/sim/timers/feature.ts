import { featureOf, sharing } from '../features/feature.ts';
import { Timers } from './timers.ts';

export const TIMER_READS = ['left', 'running', 'fired'] as const;

export const timers = featureOf('timers', ({ sources }) => new Timers(sources.game.timers), {
  beginTick: (state, _, dt) => state.advance(dt),
  inRange: { reads: TIMER_READS },
  watched: { what: 'a timer', mark: (state) => state.checkpoint() },
  shared: sharing({ read: (state: Timers) => state.checkpoint(), write: (state, saved) => state.restore(saved) }),
});
