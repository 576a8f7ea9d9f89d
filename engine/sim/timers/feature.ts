import { featureOf, sharing } from '../features/feature.ts';
import { Timers, type TimersCheckpoint } from './timers.ts';

export const timers = featureOf('timers', ({ sources }) => new Timers(sources.game.timers), {
  beginTick: (state, _, dt) => state.advance(dt),
  watched: { what: 'a timer', mark: (state) => state.checkpoint() },
  shared: sharing({ read: (state: Timers) => state.checkpoint(), write: (state, saved) => state.restore(saved) }),
  migrate(saved, { game, renames }): TimersCheckpoint {
    const names = game.timers ?? saved.map(([name]) => renames.follow('timer', name)?.name ?? '');
    return [...renames.findAll('timer', saved, names)].map(([name, { value }]) => [name, value]);
  },
});
