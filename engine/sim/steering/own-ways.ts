// What leads entities by a field of their own: an order, a place or a target. A game whose kinds have no such field loads none of it.
export { Gathering } from './gathering.ts';
export { LegStore } from './leg-store.ts';
export { Legs } from './legs.ts';
export { readyTravel } from './ready-travel.ts';
