import { element, setText, type Player } from 'emberfield/player';
import type horde from '../game.ts';
import type { HordeHud } from '../hud.ts';
import { LAST_RANK, UPGRADES, WEAPONS } from '../upgrades.ts';

/** Each upgrade's emblem, as an outline on a square of 24. */
const EMBLEMS = [
  'M3 21 13 11M8 21l7-7M3 16l7-7M20 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0',
  'M12 3a9 9 0 0 1 9 9l-4-3M12 21a9 9 0 0 1-9-9l4 3M14 12a2 2 0 1 1-4 0 2 2 0 0 1 4 0',
  'M3 21 21 3M21 3l-8 2 6 6zM5 15l4 4',
  'M12 2v4M12 18v4M2 12h4M18 12h4M5 5l3 3M16 16l3 3M5 19l3-3M16 8l3-3M15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0',
  'M14 2 5 14h6l-1 8 9-12h-6z',
  'M5 13l7-8 7 8M5 20l7-8 7 8',
  'M6 3h12l-6 9 6 9H6l6-9z',
  'M8 3h6v10l7 4v3H8zM2 9h3M1 14h4',
  'M5 4v8a7 7 0 0 0 14 0V4h-4v8a3 3 0 0 1-6 0V4zM5 8h4M15 8h4',
  'M12 21C-3 11 6-1 12 7c6-8 15 4 0 14',
];

export function emblemOf(place: number): HTMLElement {
  const emblem = element('i', { class: place < WEAPONS ? 'horde-weapon' : '' });
  emblem.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${EMBLEMS[place]}"/></svg>`;
  return emblem;
}

/** The three cards of a new level. Returns the function that shows them. */
export function offerCards(player: Player<typeof horde>): (hud: HordeHud, isOpen: boolean) => void {
  const [title, cards] = [element('h2'), element('nav')];
  const hint = element('p');
  const keyOf = (action: string) => player.controls.labels([action])[0] ?? '';
  const screen = player.overlay.appendChild(
    element('section', { class: 'horde-offers', hidden: '' }, title, cards, hint),
  );
  let shown = '';
  return ({ offers, ranks, level, chosen }, isOpen) => {
    screen.hidden = !isOpen;
    if (!isOpen) return;
    const [left, right, start, ...keys] = ['left', 'right', 'start', 'first', 'second', 'third'].map(keyOf);
    const ways = { keyboard: 'Click one, press its key, or choose', gamepad: 'Choose', touch: '' }[
      player.controls.device
    ];
    setText(hint, ways ? `${ways} with ${left} ${right} and ${start}.` : 'Tap one.');
    if (shown !== String([level, offers, keys])) {
      shown = String([level, offers, keys]);
      title.textContent = `Level ${level}`;
      cards.replaceChildren(
        ...offers.map((place, offer) => {
          const upgrade = UPGRADES[place];
          const pips = '◆'.repeat(ranks[place] + 1) + '◇'.repeat(LAST_RANK - ranks[place] - 1);
          const line = ranks[place] > 0 && 'next' in upgrade ? upgrade.next : upgrade.first;
          const parts = [
            element('kbd', {}, keys[offer]),
            emblemOf(place),
            element('strong', {}, upgrade.name),
            element('small', {}, pips),
            line,
          ];
          const card = element('button', { type: 'button' }, ...parts);
          card.addEventListener('click', () => (player.send('choose', offer), player.focus()));
          return card;
        }),
      );
    }
    [...cards.children].forEach((card, offer) => card.classList.toggle('horde-chosen', offer === chosen));
  };
}
