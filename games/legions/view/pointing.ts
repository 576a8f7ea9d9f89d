import { drawMarks, gestures, type OwnCamera, type Player } from 'emberfield/player';
import { cos, sin } from 'emberfield/sim';
import type { LegionsHud } from '../draw.ts';
import type legions from '../game.ts';
import { cellsAlong, linesFor, SPACING, TILE } from '../lines.ts';

export type WorkName = 'tower' | 'palisade';

const GOLD = 0xffe9a0;

/** Turns gestures into commands, and shows what one will do while it is under way. */
export function pointing(player: Player<typeof legions>, camera: OwnCamera) {
  let hud: LegionsHud | undefined;
  const tools = {
    work: undefined as WorkName | undefined,
    toggle: (work: WorkName) => (tools.work = tools.work === work ? undefined : work),
    follow: (latest: LegionsHud) => (hud = latest),
  };
  /** A finger that rests first draws a line if it has anyone to send, and else a box. */
  function meaningOf(button: string) {
    if (button === 'middle') return 'pan';
    if (tools.work) return button === 'right' ? 'cancel' : 'build';
    return button === 'right' || (button === 'hold' && hud?.selection.length) ? 'order' : 'select';
  }
  player.controls.listen(['Escape'], () => (tools.work = undefined));

  const pointer = gestures(player, ({ button, from, to, isDrag, clicks, shift }) => {
    const slack = (button === 'touch' ? 13 : 9) * camera.pixel;
    const given = { from, to: isDrag ? to : undefined, slack, pixel: camera.pixel };
    const meaning = button === 'touch' && isDrag ? 'pan' : meaningOf(button);
    if (meaning === 'build') player.send('erect', { ...given, isTower: tools.work === 'tower' });
    if (meaning === 'cancel' || (meaning === 'build' && !shift)) tools.work = undefined;
    if (meaning === 'order') player.send('order', given);
    if (meaning !== 'select') return;
    if (button === 'touch' && clicks === 1) player.send('tap', given);
    else player.send('select', { ...given, adds: shift, alike: clicks > 1 ? camera.sight.width : undefined });
  });

  drawMarks(player, (marks) => {
    const { current } = pointer;
    const { pixel } = marks;
    const place = current?.to ?? pointer.pointer;
    if (!hud || !place || (current?.button === 'touch' && current.isDrag)) return;
    if (tools.work) {
      const { work } = tools;
      const cells = cellsAlong(work === 'palisade' ? (current?.from ?? place) : place, place);
      cells.forEach(({ x, y }, index) => {
        marks.rect('signs', x, y, TILE, TILE, {
          tint: hud!.costs[work] * (index + 1) <= hud!.timber ? GOLD : 0xff4030,
          alpha: 0.4,
        });
        marks.sprite('signs', work, x, y, work === 'tower' ? 60 : 52, { alpha: 0.75, tint: GOLD });
      });
    } else if (current?.button === 'hold' && !current.isDrag)
      marks.ring('signs', place.x, place.y, pixel * 38, { tint: GOLD, width: pixel * 3 });
    else if (current?.isDrag && meaningOf(current.button) === 'select') {
      const { from, to } = current;
      const box = [(from.x + to.x) / 2, (from.y + to.y) / 2, to.x - from.x, to.y - from.y] as const;
      marks.rect('signs', ...box, { tint: GOLD, alpha: 0.12 });
      marks.rect('signs', ...box, { tint: GOLD, outline: pixel * 1.5 });
    } else if (current?.isDrag && meaningOf(current.button) === 'order') {
      const ready = hud.selection.filter(({ fleeing }) => !fleeing);
      for (const { x, y, angle, width } of linesFor(ready, hud.size, current.from, current.to)) {
        const [depth, barb] = [(hud.size * SPACING * SPACING) / width, pixel * 13];
        const [tipX, tipY] = [x + cos(angle) * (depth / 2 + barb), y + sin(angle) * (depth / 2 + barb)];
        marks.rect('signs', x, y, depth, width, { angle, tint: GOLD, alpha: 0.3 });
        for (const way of [angle - 0.7, angle + 0.7])
          marks.line('signs', tipX, tipY, tipX - cos(way) * barb, tipY - sin(way) * barb, { width: pixel * 3 });
      }
    }
  });
  return tools;
}
