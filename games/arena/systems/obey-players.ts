import { Fighter } from '../kinds.ts';
import type { ArenaTick } from '../setup.ts';
import { colorOf, fighterOf } from './seat-players.ts';
import { cast, isCalm } from './cast-fireballs.ts';

/** How far ahead a stick at full tilt puts the goal: a few steps, so that the player stops soon after it is let go. */
const STRIDE = 12;

function ahead({ x, y }: { x: number; y: number }, across: number, down: number) {
  return across || down ? { x: x + across * STRIDE, y: y + down * STRIDE } : undefined;
}

function shoot(tick: ArenaTick, input: ArenaTick['input'], row: number): void {
  const { world, collisions } = tick;
  const fighters = world.pool(Fighter);
  const player = fighters.at(row);
  const nearest = collisions.nearest(Fighter, player.x, player.y, Infinity, row);
  const aim =
    ahead(player, input.axis('aimLeft', 'aimRight'), input.axis('aimUp', 'aimDown')) ??
    fighters.at(nearest < 0 ? row : nearest);
  cast(tick, row, aim.x, aim.y);
}

export function obeyPlayers(tick: ArenaTick): void {
  for (const seat of tick.players.all) obey(tick, seat);
}

function obey(tick: ArenaTick, { number, input }: ArenaTick['player']): void {
  const { config, variables, effects } = tick;
  const { armed } = variables;
  const player = fighterOf(tick, { number });
  if (!player) return;
  player.tint = colorOf(config, number);

  const clicked = input.pressedAt('walk');
  const goal =
    clicked ??
    (input.down('walk') ? input.pointer : ahead(player, input.axis('left', 'right'), input.axis('up', 'down')));
  if (goal) {
    player.goalX = goal.x;
    player.goalY = goal.y;
  }
  if (clicked) effects.burst('marker', clicked.x, clicked.y, { tint: player.tint });

  if (isCalm(tick)) return;
  if (input.pressed('shoot')) shoot(tick, input, player.row);
  const { quickCast } = config.player;
  armed[number] = Number(!quickCast && (armed[number] || input.pressed('cast')));
  const aim = quickCast ? input.pressedAt('cast') : armed[number] ? input.pressedAt('confirm') : undefined;
  if (!aim) return;
  armed[number] = 0;
  cast(tick, player.row, aim.x, aim.y);
}
