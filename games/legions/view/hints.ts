import { element, pin, setText, type OwnCamera, type Player } from 'emberfield/player';
import type { LegionsHud } from '../draw.ts';
import { apart } from '../lines.ts';
import type { WorkName } from './pointing.ts';

/** What to say with a mouse, and with a finger. */
const HINTS = {
  select: ['Drag a box around your OWN companies, or click one.', 'Tap a OWN company, or All.'],
  order: ['Right-click the marked stronghold to march there.', 'Tap the marked stronghold to march there.'],
  attack: ['Right-click a FOE company to attack it.', 'Tap a FOE company to attack it.'],
  look: [
    'Look around: the wheel zooms, and WASD, the edge or the minimap pans.',
    'Look around: drag to pan, and pinch to zoom.',
  ],
  line: ['Drag with the right button to draw a battle line.', 'Rest a finger, then drag, to draw a battle line.'],
  hold: ['Stand in a stronghold’s ring to take it. Each one raises companies for you.'],
  build: ['Build a tower by a bridge. Then take the FOE keep, across the map.'],
  tower: ['Click where the tower should stand.', 'Tap where the tower should stand.'],
  palisade: ['Drag where the palisade should run.', 'Rest a finger, then drag, where the palisade should run.'],
};

const COLORS = ['blue', 'red'];

/** The first minute's lessons: one at a time, each until it is done. A refusal takes their place for a moment. */
export function hints(player: Player, root: HTMLElement, camera: OwnCamera) {
  const [line, target] = ['hint', 'target'].map((name) => element('div', { class: `legions-${name}` }));
  root.prepend(target, line); // the ring lies under all words and buttons
  const pinTarget = pin(player, target);
  const firstZoom = camera.zoom;
  let [hasLooked, refusal, refusedAt] = [false, '', -Infinity];
  player.onFrame(({ snapshot, isNew }) => {
    for (const { name, payload } of isNew ? snapshot.events : [])
      if (name === `refused ${snapshot.player}`) [refusal, refusedAt] = [`${payload}.`, performance.now()];
  });

  return (hud: LegionsHud, takesOrders: boolean, work?: WorkName) => {
    const { side, selection, orders, lines, built, holds, seconds } = hud;
    const keep = holds.find(({ team, isKeep }) => team === side && isKeep) ?? holds[0];
    const [free] = holds.filter(({ team }) => team === 2).sort((a, b) => apart(a, keep) - apart(b, keep));
    hasLooked ||= camera.zoom !== firstZoom;
    const lessons = {
      select: selection.length === 0 && orders === 0,
      [free ? 'order' : 'attack']: orders === 0,
      look: !hasLooked && seconds < 40,
      line: lines === 0 && seconds < 70,
      hold: holds.filter(({ team }) => team === side).length < 2 && seconds < 120,
      build: built === 0 && seconds < 120,
    };
    const lesson = (work ?? Object.entries(lessons).find(([, isDue]) => isDue)?.[0]) as keyof typeof HINTS | undefined;
    const text =
      performance.now() - refusedAt < 3000
        ? refusal
        : lesson && HINTS[lesson].at(player.controls.device === 'touch' ? -1 : 0);
    line.hidden = !takesOrders || !text;
    setText(line, text?.replace('OWN', COLORS[side]).replace('FOE', COLORS[1 - side]) ?? '');
    pinTarget(takesOrders && lesson === 'order' ? { ...free, radius: 130 } : undefined);
  };
}
