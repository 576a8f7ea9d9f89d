// One line of advice at a time: the first minute's lessons, and later whatever the town most lacks.
import { setText, type Player } from 'emberfield/player';
import type { HomesteadHud } from '../draw.ts';
import { FOOD, WOOD } from '../kinds.ts';
import { part } from './parts.ts';
import type { Tool, ToolBar } from './tools.ts';

/** How each tool is used with a mouse, and with a finger. */
const USES: Record<Tool, [mouse: string, finger: string]> = {
  fell: ['Drag a box over some trees.', 'Tap some trees, or rest a finger and drag over them.'],
  mine: ['Drag a box over some rocks.', 'Tap a rock, or rest a finger and drag over some.'],
  house: ['Click on open ground near the store.', 'Tap open ground near the store.'],
  field: ['Click on open ground.', 'Tap open ground.'],
  store: ['Click where much is felled or reaped.', 'Tap where much is felled or reaped.'],
  road: ['Drag where it should run. Roads are quick.', 'Rest a finger, then drag. Roads are quick.'],
  wall: ['Drag where it should run. Walls keep warmth in.', 'Rest a finger, then drag. Walls keep warmth in.'],
  cancel: ['Click or drag over plans and marks.', 'Tap a plan or a mark.'],
  remove: ['Click or drag over what should be pulled down.', 'Tap what should be pulled down.'],
};

/** What the town should have in store for each settler when the winter comes. */
const WINTER_FOOD = 5;
const WINTER_WOOD = 6;
const REFUSAL_MS = 3500;

function adviceFor(hud: HomesteadHud): { text: string; tool?: Tool } | undefined {
  const { used, settlers, beds, stock, daysToWinter, seconds } = hud;
  if (hud.isBuilt)
    return seconds < 15 ? { text: 'Choose any settler, to see what they are about and follow them.' } : undefined;
  if (!used.fell) return { text: 'Your people need wood. Choose Fell.', tool: 'fell' };
  if (!used.house) return { text: 'They need beds under a roof. Choose House.', tool: 'house' };
  if (!used.field) return { text: 'And bread. Choose Field: it feeds about seven.', tool: 'field' };
  if (seconds < 70)
    return { text: 'They do the rest. Put the tool away, and choose a settler to see what they are about.' };
  if (stock[WOOD] < 6) return { text: 'The store is out of wood. Mark more trees.', tool: 'fell' };
  if (hud.waitsForStone) return { text: 'Your builders wait for stone. Mark some rocks.', tool: 'mine' };
  if (beds < settlers && daysToWinter < 7.5)
    return { text: 'Whoever has no bed by winter will freeze.', tool: 'house' };
  if (daysToWinter > 5 || daysToWinter < 0) return undefined;
  if (stock[FOOD] < settlers * WINTER_FOOD) return { text: 'There is too little food for the winter.', tool: 'field' };
  if (stock[WOOD] < settlers * WINTER_WOOD)
    return { text: 'There is too little firewood for the winter.', tool: 'fell' };
}

export function hints(player: Player, root: HTMLElement, tools: ToolBar): void {
  const line = root.appendChild(part('hint'));
  let refusal = { text: '', until: 0 };
  player.onFrame(({ snapshot, isNew }) => {
    for (const { name, payload } of isNew ? snapshot.events : [])
      if (name === `refused ${snapshot.player}`)
        refusal = { text: String(payload), until: performance.now() + REFUSAL_MS };
    if (snapshot.hud) show(snapshot.hud as HomesteadHud);
  });

  function show(hud: HomesteadHud): void {
    const advice = adviceFor(hud);
    const { tool } = tools;
    const isNew = tool && (!hud.used[tool] || advice?.tool === tool);
    const use = isNew ? USES[tool][Number(player.controls.device === 'touch')] : undefined;
    const text = performance.now() < refusal.until ? refusal.text : (use ?? advice?.text);
    line.hidden = !text;
    setText(line, text ?? '');
    for (const [own, made] of tools.buttons) made.classList.toggle('advised', own === advice?.tool && own !== tool);
  }
}
