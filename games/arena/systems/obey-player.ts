import { Fighter } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';
import { cast, isCalm } from './cast-fireballs.ts';

export function obeyPlayer(tick: ArenaTick): void {
  const { world, config, input, variables, effects } = tick;
  const player = world.pool(Fighter).get(variables.player);
  if (!player) return;
  player.tint = config.player.color;

  const clicked = input.pressedAt('walk');
  const goal = clicked ?? (input.down('walk') ? input.pointer : undefined);
  if (goal) {
    player.goalX = goal.x;
    player.goalY = goal.y;
  }
  if (clicked) effects.burst('marker', clicked.x, clicked.y, { tint: player.tint });

  if (isCalm(tick)) return;
  const { quickCast } = config.player;
  variables.armed = !quickCast && (variables.armed || input.pressed('cast'));
  const aim = quickCast ? input.pressedAt('cast') : variables.armed ? input.pressedAt('confirm') : undefined;
  if (!aim) return;
  variables.armed = false;
  cast(tick, player.row, aim.x, aim.y);
}
