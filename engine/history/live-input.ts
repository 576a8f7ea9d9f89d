import { InputError } from '../config/input-error.ts';
import type { TickEvent } from '../formats/events.ts';
import type { WaitingInput } from '../protocol/history.ts';

/** What the person does now. It waits for the next tick, or while the past is played, until the present. */
export class LiveInput {
  waiting: WaitingInput = { queued: [], held: [] };
  private isOutOfStep = false;

  /** A press, a command or a player's coming or going takes the game over. Moving the pointer and letting go do not. */
  get takesOver(): boolean {
    return this.waiting.queued.some((event) => (event.type === 'action' ? event.value > 0 : event.type !== 'pointer'));
  }

  /** Refuses what a replay's file could not hold. Of pointer moves in a row, only the last matters. */
  add(event: TickEvent): void {
    const { queued, held } = this.waiting;
    const { player = 0 } = event;
    if (event.type === 'pointer') {
      if (![event.x, event.y].every(Number.isFinite))
        throw new InputError(`the pointer must be at a finite place, not (${event.x}, ${event.y}).`);
      if (queued.at(-1)?.type === 'pointer' && (queued.at(-1)!.player ?? 0) === player) queued.pop();
    }
    if (event.type === 'action') {
      if (!(event.value >= 0 && event.value <= 1))
        throw new InputError(`a control is held from 0 to 1, not ${event.value}.`);
      for (const action of event.actions) (held[player] ??= new Set())[event.value > 0 ? 'add' : 'delete'](action);
    }
    // The sender may go on to change a payload.
    queued.push(event.type === 'command' ? JSON.parse(JSON.stringify(event)) : event);
  }

  /** The simulation goes to another tick. What was pressed for this one no longer counts, and it may hold actions that the person let go long ago. */
  loseStep(): void {
    this.isOutOfStep = true;
    this.waiting = { ...this.waiting, queued: this.waiting.queued.filter(({ type }) => type === 'pointer').slice(-1) };
  }

  /** `heldInGame` lists, by player, what the simulation takes to be held. After a loss of step, what is wrong of that is let go first. */
  take(heldInGame: () => string[][]): TickEvent[] {
    const { queued, held } = this.waiting;
    this.waiting = { queued: [], held };
    if (!this.isOutOfStep) return queued;
    this.isOutOfStep = false;
    const releases = heldInGame().flatMap((inGame, player): TickEvent[] => {
      const pressed = queued.flatMap((event) =>
        event.type === 'action' && (event.player ?? 0) === player ? event.actions : [],
      );
      const stale = inGame.filter((action) => !held[player]?.has(action) || pressed.includes(action));
      return stale.length > 0 ? [{ type: 'action', actions: stale, value: 0, player }] : [];
    });
    return [...releases, ...queued];
  }
}
