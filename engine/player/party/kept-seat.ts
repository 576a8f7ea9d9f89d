// A seat's secret outlasts a reload of its tab, and no other tab has it until that one is closed. Where storage is blocked, a page comes back as a newcomer.
import { Stored } from '../../page/storage.ts';

export interface KeptSeat {
  room: string;
  secret: string;
  name: string;
}

/** The browser keeps so many seats of closed tabs. */
const MOST_LEFT = 8;

const isSeat = (seat: KeptSeat) => [seat.room, seat.secret, seat.name].every((part) => typeof part === 'string');
const ofTab = (room: string) =>
  new Stored<KeptSeat | undefined>(`seat/${room}`, (seat) => isSeat(seat!), undefined, 'sessionStorage');
const ofClosedTabs = () => new Stored<KeptSeat[]>('seats', (seats) => seats.every(isSeat), []);

/** This tab's seat in a room, or else that of a tab which was closed. */
export const findSeat = (room: string) =>
  ofTab(room).value ?? ofClosedTabs().value.findLast((seat) => seat.room === room);

export function holdSeat(seat: KeptSeat): void {
  ofTab(seat.room).value = seat;
  const left = ofClosedTabs();
  left.value = left.value.filter(({ secret }) => secret !== seat.secret);
}

/** The tab is going. One that is only frozen never calls this, so no other takes its seat while it has the match. */
export function leaveSeat(seat: KeptSeat): void {
  const left = ofClosedTabs();
  left.value = [...left.value, seat].slice(-MOST_LEFT);
}
