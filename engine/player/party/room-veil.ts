import { element, setText } from '../../page/element.ts';
import type { RoomStatus } from '../../protocol/room.ts';
import type { PartyHost } from './party-host.ts';
import './party.css';

const DOINGS: Partial<Record<RoomStatus['phase'], string>> = {
  connecting: 'Connecting…',
  waiting: 'Waiting for someone who has the game…',
  loading: 'Fetching the game…',
  mending: 'The game failed. Looking for the command that caused it…',
  reconnecting: 'The connection was lost. Trying again…',
};

/** Covers the game while it stands still for the room, and says why. */
export class RoomVeil {
  private readonly line = element('p');
  private readonly bar = element('progress', { 'aria-label': 'Fetching the game' });
  private readonly root: HTMLElement;

  constructor(player: PartyHost, leave: () => void) {
    const button = element('button', { type: 'button' }, 'Play alone');
    button.addEventListener('click', leave);
    this.root = element('section', { class: 'ef-room-veil', role: 'status', hidden: '' }, this.line, this.bar, button);
    player.overlay.append(this.root);
  }

  show(status?: RoomStatus): void {
    const doing = status && DOINGS[status.phase];
    if (this.root.hidden !== !doing) this.root.hidden = !doing;
    if (!doing) return;
    setText(this.line, doing);
    if (status.phase === 'loading') this.bar.value = status.progress;
    else this.bar.removeAttribute('value');
  }
}
