import { usualName } from '../../formats/events.ts';
import { element } from '../../page/element.ts';
import type { RoomMember } from '../../protocol/room.ts';
import type { Player } from '../player.ts';
import { localSeats } from './local-seats.ts';

/** One player, as the menus list them. */
export interface RosterLine {
  number: number;
  name: string;
  status: RoomMember['status'];
  notes: string[];
  isLocal: boolean;
  isRemovable: boolean;
}

const STATUS_NOTES = { here: [], joining: ['joining'], lagging: ['lagging'], away: ['connection lost'] };

/** Who is there: the room's members, or else those at this screen. */
export function rosterOf(player: Player): RosterLine[] {
  const { room, run } = player;
  const { players, player: own } = run.snapshot;
  if (room)
    return room.members.map(({ seat: number, name, status }) => ({
      ...{ number, name: name || usualName(number), status, isLocal: number === own },
      notes: [...(number === own ? ['you'] : []), ...(number === room.host ? ['host'] : []), ...STATUS_NOTES[status]],
      isRemovable: own === room.host && number !== own,
    }));
  const seats = localSeats(player).all;
  return players.map(({ number, name }) => {
    const { device = 'No device yet' } = seats.find((seat) => seat.number === number) ?? {};
    const isLocal = seats.some((seat) => seat.number === number);
    const status = !isLocal || device.endsWith('unplugged') ? 'away' : 'here';
    return { number, name, status, notes: [device], isLocal, isRemovable: number !== own };
  });
}

/** A name is isolated, so that one in another script turns nothing around it. */
export const rosterItem = ({ name, status, notes }: RosterLine, ...buttons: HTMLElement[]) =>
  element(
    'li',
    { 'data-status': status },
    element('bdi', {}, name),
    element('small', {}, notes.join(', ')),
    ...buttons,
  );
