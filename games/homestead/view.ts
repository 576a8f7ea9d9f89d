import { arcadeMenus, defineView, element, ownCamera, setText, type Player } from 'emberfield/player';
import { assets } from './assets.ts';
import card from './card.ts';
import type { HomesteadHud } from './draw.ts';
import type homestead from './game.ts';
import { GOODS } from './kinds.ts';
import { hints } from './view/hints.ts';
import { button, part } from './view/parts.ts';
import { settlerCard } from './view/settler-card.ts';
import { toolBar } from './view/tools.ts';
import './view/hud.css';

/** The layers that lie over the town when their buttons are down, with what each shows. */
const OVERLAYS = { warmth: 'warmth', sparks: 'fire' };

const grouped = (count: number) => count.toLocaleString('en-US');

function overlayButtons(player: Player): HTMLElement[] {
  let shown: string | undefined;
  const buttons = Object.entries(OVERLAYS).map(([layer, name]) => {
    const own = button(player, `Show ${name}`, () => show(shown === layer ? undefined : layer));
    return Object.assign(own, { value: layer, title: `Show where the ${name} reaches` });
  });
  function show(layer?: string): void {
    shown = layer;
    player.showLayers(Object.keys(assets.layers).filter((name) => !(name in OVERLAYS) || name === shown));
    for (const own of buttons) own.ariaPressed = String(own.value === shown);
  }
  show();
  return buttons;
}

export default defineView({
  sendsPointer: false,
  sharesScreen: false,
  hud(root, player: Player<typeof homestead>) {
    const camera = ownCamera(player, { closest: 4 });
    const [date, wind, people, news] = ['date', 'wind', 'people', 'news'].map((name) => part(name));
    const goods = GOODS.map((good) => part(good));
    const panel = root.appendChild(part('hud', part('status', date, wind, people, ...goods)));
    const foot = part('foot', news);
    const follow = settlerCard(player, camera, foot);
    const tools = toolBar(player, follow);
    hints(player, panel, tools);
    foot.append(part('dock', part('overlays', ...overlayButtons(player)), tools.element));
    panel.append(foot);
    const setOutcome = arcadeMenus(player, card, { saves: true, autosave: 60, pauseBar: true });

    function showNews(items: HomesteadHud['news']): void {
      if (news.dataset.shown === JSON.stringify(items)) return;
      news.dataset.shown = JSON.stringify(items);
      news.replaceChildren(
        ...items.map(({ text, at }) => (at ? button(player, text, () => camera.moveTo(at)) : element('p', {}, text))),
      );
    }

    return (hud: HomesteadHud, state) => {
      const { settlers, beds, dead } = hud;
      panel.hidden = state === 'menu' || state === 'over';
      setText(date, `Day ${hud.day} · ${hud.season} · ${hud.outside}°`);
      // The wind's angle is the ground's, and the arrow lies on the ground too.
      wind.style.setProperty('--wind', `${(hud.wind + Math.PI / 4).toFixed(1)}rad`);
      setText(people, `${grouped(settlers)} settlers, ${grouped(beds)} beds`);
      people.classList.toggle('short', beds < settlers);
      goods.forEach((own, good) => setText(own, `${grouped(hud.stock[good])} ${GOODS[good]}`));
      showNews(hud.news);
      setOutcome(
        settlers > 0
          ? {
              title: 'Spring has come',
              detail: `${grouped(settlers)} lived through the winter, and ${dead || 'none'} died.`,
            }
          : { title: 'The valley is silent', detail: `The last of its people died on day ${hud.day}.` },
      );
    };
  },
});
