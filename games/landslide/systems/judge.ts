import { levelOf, LEVELS } from '../levels.ts';
import type { LandslideTick } from '../setup.ts';
import { spadeLeft } from './dig.ts';

/** The seconds for which a level plays on once it is decided. */
const LAST_LOOK = 3;

export const goalOf = ({ config, variables }: LandslideTick) => Math.ceil(variables.gems * config.level.goal);

export function judge(tick: LandslideTick): void {
  const { world, config, variables, effects, input, states } = tick;
  if (input.pressed('retry')) return retry(tick);
  if (variables.outcome === 'open' && goalOf(tick) > 0) {
    if (spadeLeft(tick) > 0) variables.hopeAt = world.time;
    if (variables.loaded >= goalOf(tick)) variables.outcome = 'won';
    else if (world.time > variables.hopeAt + config.level.patience) variables.outcome = 'stuck';
  }
  if (variables.outcome === 'open') return;
  if (variables.endsAt === 0) {
    variables.endsAt = world.time + LAST_LOOK;
    effects.sound(variables.outcome === 'won' ? 'won' : 'lost');
  }
  if (world.time < variables.endsAt) return;
  const level = levelOf(states.scene);
  if (variables.outcome !== 'won' || level < 0 || level === LEVELS.length - 1) return states.push('over');
  variables.scoreBefore = variables.score;
  playLevel(tick, LEVELS[level + 1].scene);
}

function playLevel({ states }: LandslideTick, scene: string): void {
  states.loadScene(scene, { state: 'play', keep: ['score', 'scoreBefore'] });
}

export function retry(tick: LandslideTick): void {
  tick.variables.score = tick.variables.scoreBefore;
  playLevel(tick, tick.states.scene);
}

/** A lost level is tried again, and after the last the game begins anew. */
export function awaitRetry(tick: LandslideTick): void {
  if (!tick.input.pressed('start') && !tick.input.pressed('retry')) return;
  if (tick.variables.outcome === 'won') tick.states.restart('play');
  else retry(tick);
}
