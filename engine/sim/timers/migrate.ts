import type { Fitting } from '../features/feature.ts';
import type { TimersCheckpoint } from './timers.ts';

export function fitTimers(saved: TimersCheckpoint, { game, renames }: Fitting): TimersCheckpoint {
  const names = game.timers ?? saved.map(([name]) => renames.follow('timer', name)?.name ?? '');
  return [...renames.findAll('timer', saved, names)].map(([name, { value }]) => [name, value]);
}
