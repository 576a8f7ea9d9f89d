// The tools' buttons, the commands that gestures send with each, and what the pointer shows meanwhile.
import { drawMarks, element, gestures, setText, type Player } from 'emberfield/player';
import type { Marks, Point } from 'emberfield/sim';
import type homestead from '../game.ts';
import { GHOSTS, plotsAlong, SIZES, SORTS, TILE, type Sort } from '../plots.ts';
import { button, part } from './parts.ts';

const TOOLS = ['fell', 'mine', ...SORTS, 'cancel', 'remove'] as const;
export type Tool = (typeof TOOLS)[number];
export type ToolBar = ReturnType<typeof toolBar>;

const GOLD = 0xffd45e;
const RED = 0xff6b5e;

const isSort = (tool: Tool): tool is Sort => tool in SIZES;
const isUndoing = (tool: Tool) => tool === 'cancel' || tool === 'remove';

/** With no tool, a click goes to `onClick`. */
export function toolBar(player: Player<typeof homestead>, onClick: (point: Point) => void) {
  const buttons: Map<Tool, HTMLButtonElement> = new Map(
    TOOLS.map((tool) => [tool, button(player, tool, () => choose(bar.tool === tool ? undefined : tool))] as const),
  );
  const bar = { tool: undefined as Tool | undefined, buttons, element: part('tools', ...buttons.values()) };
  function choose(tool?: Tool): void {
    bar.tool = tool;
    for (const [own, made] of buttons) made.ariaPressed = String(own === tool);
  }
  player.controls.listen(['Escape'], () => choose());

  const prices = SORTS.map((sort) => [sort, buttons.get(sort)!.appendChild(element('small'))] as const);
  player.onFrame(() => {
    for (const [sort, note] of prices) {
      const needed = ['wood', 'stone'].map((good) => [player.get(`prices.${sort}.${good}`), good]);
      setText(note, needed.flatMap(([count, good]) => (count ? `${count} ${good}` : [])).join('\n'));
    }
  });

  const pointing = gestures(player, ({ button: pressed, from, to, isDrag }) => {
    const { tool } = bar;
    if (pressed === 'middle' || (pressed === 'touch' && isDrag)) return;
    if (pressed === 'right') choose();
    else if (!tool) return isDrag || onClick(to);
    else if (isSort(tool)) player.send('place', { sort: tool, from, to });
    else if (isUndoing(tool)) player.send(tool, { from, to });
    else player.send('mark', { job: tool, from, to });
  });

  drawMarks(player, (marks) => {
    const { current } = pointing;
    const to = current?.to ?? pointing.pointer;
    const isPanning = current?.button === 'middle' || (current?.button === 'touch' && current.isDrag);
    if (bar.tool && to && !isPanning) showTool(marks, bar.tool, current?.from ?? to, to);
  });
  return bar;
}

const middleOfCell = ({ x, y }: Point) => ({
  x: (Math.floor(x / TILE) + 0.5) * TILE,
  y: (Math.floor(y / TILE) + 0.5) * TILE,
});

function showTool(marks: Marks, tool: Tool, from: Point, to: Point): void {
  function frame(x: number, y: number, width: number, height: number): void {
    const tint = isUndoing(tool) ? RED : GOLD;
    marks.rect('signs', x, y, width, height, { tint, alpha: 0.2 });
    marks.rect('signs', x, y, width, height, { tint, outline: marks.pixel * 1.5 });
  }
  if (!isSort(tool)) {
    // Remove takes whole cells, and the other tools reach a little beyond the pointer.
    if (tool === 'remove') [from, to] = [from, to].map(middleOfCell);
    const margin = isUndoing(tool) ? TILE : 2 * TILE;
    return frame(
      (from.x + to.x) / 2,
      (from.y + to.y) / 2,
      Math.abs(to.x - from.x) + margin,
      Math.abs(to.y - from.y) + margin,
    );
  }
  for (const { x, y } of plotsAlong(tool, from, to)) {
    frame(x, y, SIZES[tool].columns * TILE, SIZES[tool].rows * TILE);
    const ghost = GHOSTS[tool];
    if (ghost) marks.sprite('signs', ghost.sprite, x, y, ghost.size, { alpha: 0.6 });
  }
}
