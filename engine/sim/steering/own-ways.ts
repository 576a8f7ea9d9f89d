// What leads entities that each go their own way. A game whose kinds have no field to say where loads none of it.
export { LegStore } from './leg-store.ts';
export { Legs } from './legs.ts';
export { readyTravel } from './ready-travel.ts';
