import { Herb, Witch } from '../kinds.ts';
import type { WitchTick } from '../setup.ts';

/** The last herb wins, even in the tick that takes her last life. */
export function judge({ world, config, variables, effects, states }: WitchTick): void {
  const witch = world.pool(Witch).first();
  if (!witch) return;
  if (variables.sown && world.pool(Herb).alive === 0) {
    variables.won = true;
    variables.score += witch.life * config.score.life;
    return states.push('over');
  }
  if (witch.life > 0) return;
  if (!config.witch.revives) return states.push('over');
  witch.life = config.witch.life;
  variables.score = Math.floor(variables.score / 2);
  effects.burst('stars', witch.x, witch.y, { tint: 0xffd98a, scale: 2, speed: 2 });
  effects.sound('revive');
}
