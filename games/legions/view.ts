import { addView, arcadeMenus, defineView, element, ownCamera, setText, type Player } from 'emberfield/player';
import { assets } from './assets.ts';
import card from './card.ts';
import type { LegionsHud } from './draw.ts';
import type legions from './game.ts';
import { hints } from './view/hints.ts';
import { pointing, type WorkName } from './view/pointing.ts';
import './view/hud.css';

const WORKS = ['tower', 'palisade'] as const;
const grouped = (count: number) => count.toLocaleString('en-US');
const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
const part = (name: string, ...children: HTMLElement[]) => element('div', { class: `legions-${name}` }, ...children);

export default defineView({
  sendsPointer: false,
  sharesScreen: false,
  hud(root, player: Player<typeof legions>) {
    const [blue, red, holds, time, chosen, map, buttons] = 'blue red holds time chosen map buttons'
      .split(' ')
      .map((name) => part(name));
    const panel = root.appendChild(part('hud', part('score', blue, part('middle', holds, time), red)));
    panel.append(part('dock', map, part('bar', chosen, buttons)));
    const camera = ownCamera(player);
    player.showLayers(Object.keys(assets.layers).filter((layer) => layer !== 'pins'));
    addView(player, map, {
      layers: ['ground', 'water', 'units', 'woods', 'air', 'pins'],
      every: 20,
      outline: true,
      onPoint: (point, { type, buttons }) =>
        buttons !== 2 ? camera.moveTo(point) : type === 'pointerdown' && player.send('order', { from: point }),
    });

    const tools = pointing(player, camera);
    const notes: ((hud: LegionsHud) => void)[] = [];
    function button(label: string, press: () => void, note: (hud: LegionsHud) => string = () => '') {
      const made = buttons.appendChild(element('button', { type: 'button' }, label, element('small')));
      made.addEventListener('click', () => (press(), player.focus()));
      notes.push((hud) => setText(made.lastElementChild!, note(hud)));
      return made;
    }
    const keyOf = (group: string) => () => player.controls.labels([group])[0] ?? '';
    for (const group of ['spearmen', 'archers', 'riders', 'all']) button(group, () => player.tap(group), keyOf(group));
    button('none', () => player.send('select', { from: { x: -1e6, y: 0 } }));
    const costOf = (work: WorkName) => (hud: LegionsHud) => `${hud.costs[work]} timber`;
    const works = WORKS.map((work) => button(work, () => tools.toggle(work), costOf(work)));
    const showHint = hints(player, panel, camera);
    const together = { 'One against one': false, 'Together against the computer': true };
    const setOutcome = arcadeMenus(player, card, { saves: true, pauseBar: true, choices: { together } });
    let seen = { side: 0, game: 0 };

    return (hud: LegionsHud, state) => {
      panel.hidden = state === 'menu';
      tools.follow(hud);
      const [{ side, width }, game] = [hud, player.stats().loads];
      // Each game starts with the camera on the blue side, and a map has the red at its other end.
      if (side !== (game === seen.game ? seen.side : 0)) camera.moveTo({ ...camera.sight, x: width - camera.sight.x });
      seen = { side, game };
      for (const name of ['blue', 'red']) panel.style.setProperty(`--${name}`, String(player.get(`look.${name}`)));
      [blue, red].forEach((count, team) => setText(count, grouped(hud.soldiers[team])));
      setText(time, `${clock(hud.seconds)} · ${hud.timber} timber`);
      const owners = hud.holds
        .toSorted((a, b) => a.x - b.x)
        .map(({ team, isKeep, grip }) => `team-${team}${isKeep ? ' keep' : ''}${grip < 1 ? ' falling' : ''}`);
      if (holds.dataset.owners !== String(owners))
        holds.replaceChildren(...owners.map((names) => element('i', { class: names })));
      holds.dataset.owners = String(owners);
      const { length } = hud.selection;
      const soldiers = hud.selection.reduce((sum, { strength }) => sum + strength, 0);
      setText(chosen, length === 0 ? '' : `${grouped(soldiers)} in ${length} compan${length === 1 ? 'y' : 'ies'}`);
      for (const note of notes) note(hud);
      works.forEach((own, index) => (own.ariaPressed = String(tools.work === WORKS[index])));
      showHint(hud, state === 'play' || state === 'paused', tools.work);
      const detail = `${clock(hud.seconds)} · ${grouped(hud.slain[1 - side])} slain · ${grouped(hud.slain[side])} lost`;
      setOutcome({ title: hud.winner === side ? 'Victory' : 'The keep has fallen', detail });
    };
  },
});
