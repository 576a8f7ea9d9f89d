import type { TickEvent } from '../formats/events.ts';
import type { Input } from '../sim/rules/input.ts';

/** What the person does now. It waits for the next tick, or while the past is played, until the present. */
export class LiveInput {
  queued: TickEvent[] = [];
  /** The actions that they hold. */
  held = new Set<string>();
  /** The simulation has been elsewhere, and may hold actions that they let go long ago. */
  isOutOfStep = false;

  /** Of pointer moves in a row, only the last matters. A file can't hold −0, so the log has none. */
  add(event: TickEvent): void {
    if (event.type === 'pointer' && this.queued.at(-1)?.type === 'pointer') this.queued.pop();
    if (event.type === 'action')
      for (const action of event.actions) this.held[event.value > 0 ? 'add' : 'delete'](action);
    this.queued.push(event.type === 'pointer' ? { ...event, x: event.x + 0, y: event.y + 0 } : event);
  }

  /** A press or a command takes the game over. Moving the pointer and letting go do not. */
  get takesOver(): boolean {
    return this.queued.some((event) => event.type === 'command' || (event.type === 'action' && event.value > 0));
  }

  take(input: Input): TickEvent[] {
    const events = this.queued;
    this.queued = [];
    if (!this.isOutOfStep) return events;
    this.isOutOfStep = false;
    const pressed = events.flatMap((event) => (event.type === 'action' ? event.actions : []));
    const stale = input
      .checkpoint()
      .held.filter(([action, value]) => value > 0 && (!this.held.has(action) || pressed.includes(action)));
    return stale.length > 0
      ? [{ type: 'action', actions: stale.map(([action]) => action), value: 0 }, ...events]
      : events;
  }
}
