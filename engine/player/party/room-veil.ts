import { usualName } from '../../formats/events.ts';
import { element, setText } from '../../page/element.ts';
import type { RoomMember, RoomStatus } from '../../protocol/room.ts';
import { menuButton } from '../menus/menu-parts.ts';
import type { PartyHost } from './party-host.ts';
import './party.css';

export const nameOf = ({ name, seat }: RoomMember) => name || usualName(seat);

const DOINGS: Partial<Record<RoomStatus['phase'], string>> = {
  connecting: 'Connecting…',
  queued: 'The room is full, but a player has lost the connection.\nYou get that seat unless they come back.',
  loading: 'Fetching the game…',
  reconnecting: 'The connection was lost. Trying again…',
};

function doingOf({ phase, members, awaited }: RoomStatus): string | undefined {
  if (phase !== 'waiting') return DOINGS[phase];
  const names = members.filter(({ seat }) => awaited.includes(seat)).map(nameOf);
  return `Waiting for ${names.join(' or ')}, who has the game and has lost the connection.\nThe room waits for up to ten minutes.`;
}

/** Says that a room's game has taken the place of the person's own, until they save that or close this. */
export function offerToSave(player: PartyHost, save: () => Promise<void>): void {
  const close = () => offer.remove();
  const offer = element(
    'section',
    { class: 'ef-room-offer', role: 'status' },
    element('p', {}, "The room's game has taken the place of yours."),
    menuButton(
      'Save mine to a file',
      () => void save().then(close, ({ message }: Error) => player.notify(message, 12, 'alert')),
    ),
    menuButton('Close', close),
  );
  player.overlay.querySelector('.ef-room-offer')?.remove();
  player.overlay.append(offer);
}

/** Covers the game while it stands still for the room, and says why. */
export class RoomVeil {
  private readonly line = element('p');
  private readonly bar = element('progress', { 'aria-label': 'Fetching the game' });
  private readonly root: HTMLElement;

  constructor(player: PartyHost, leave: () => void) {
    const button = menuButton('Play alone', leave);
    this.root = element('section', { class: 'ef-room-veil', role: 'status', hidden: '' }, this.line, this.bar, button);
    player.overlay.append(this.root);
  }

  show(status?: RoomStatus): void {
    const doing = status && doingOf(status);
    if (this.root.hidden !== !doing) this.root.hidden = !doing;
    if (!doing) return;
    setText(this.line, doing);
    if (status.phase === 'loading') this.bar.value = status.progress;
    else this.bar.removeAttribute('value');
  }
}
