import type { ActionEvent } from '../formats/events.ts';

/** Turns the state of controls (keys and buttons, by name) into changes of actions. */
export class Bindings {
  private readonly held = new Map<string, { control: string; value: number }>();

  constructor(
    private readonly actions: Record<string, readonly string[]>,
    private readonly send: (event: ActionEvent) => void,
  ) {}

  isBound(control: string): boolean {
    return this.actionsOf(control).length > 0;
  }

  /** An action is held as far as the most held of its controls. Where two devices have one control, `key` tells them apart. */
  set(control: string, value: number, key = control): void {
    if ((this.held.get(key)?.value ?? 0) === value) return;
    const actions = this.actionsOf(control);
    const before = actions.map((action) => this.valueOf(action));
    this.held.set(key, { control, value });
    const changes = new Map<number, string[]>();
    actions.forEach((action, index) => {
      const now = this.valueOf(action);
      if (now !== before[index]) changes.set(now, [...(changes.get(now) ?? []), action]);
    });
    for (const [now, changed] of changes) this.send({ type: 'action', actions: changed, value: now });
  }

  releaseAll(): void {
    for (const [key, { control }] of this.held) this.set(control, 0, key);
  }

  private actionsOf(control: string): string[] {
    return Object.keys(this.actions).filter((action) => this.actions[action].includes(control));
  }

  private valueOf(action: string): number {
    return Math.max(
      0,
      ...[...this.held.values()].map(({ control, value }) => (this.actions[action].includes(control) ? value : 0)),
    );
  }
}
