// Everything that reaches a simulation from outside. With the scene and the seed, these decide a run.
import type { ConfigValue } from '../config/values.ts';

/** One key, button or stick changed, and with it these actions. `value` is from 0 to 1. */
export interface ActionEvent {
  type: 'action';
  actions: string[];
  value: number;
}

export interface PointerEvent {
  type: 'pointer';
  x: number;
  y: number;
}

export interface CommandEvent {
  type: 'command';
  name: string;
  payload?: unknown;
}

export interface PatchEvent {
  type: 'patch';
  path: string;
  value: ConfigValue;
}

export type InputEvent = ActionEvent | PointerEvent;

/** What waits for the next tick. */
export type TickEvent = InputEvent | CommandEvent;

/** `tick` is how many ticks had run when the event was applied. */
export type LogEntry = (TickEvent | PatchEvent) & { tick: number };
