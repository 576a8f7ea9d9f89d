import type { Grip } from '../../engine/formats/events.ts';
import type { Hit } from '../../engine/protocol/editing.ts';
import { turn, type Point } from '../scene/geometry.ts';
import type { LiveEdits } from './live-edits.ts';
import type { Session } from './session.ts';

/** While the pointer rests, its grip is sent again after this many milliseconds. */
const RENEWAL = 150;

/** A drag in the running game, which pulls the first of some entities that has weight by the point where it began. */
export class Pull {
  private held?: { handle: number; across: number; down: number };
  private hand?: Point;
  private renewal?: ReturnType<typeof setTimeout>;
  private isOver = false;

  constructor(
    private readonly session: Session,
    private readonly edits: LiveEdits,
    from: Point,
    hits: Promise<Hit[]>,
  ) {
    void session.notices.attempt(async () => {
      const { handle = 0, figure } = (await hits).find(({ kind }) => session.run.game.pulled.includes(kind)) ?? {};
      if (!figure) return;
      const { x, y } = turn({ x: from.x - figure.x, y: from.y - figure.y }, -figure.angle);
      this.held = { handle, across: x, down: y };
      if (this.hand) this.to(this.hand);
    });
  }

  to(hand: Point): void {
    this.hand = hand;
    if (!this.held || this.isOver) return;
    const { across, down } = this.held;
    this.send({ x: hand.x, y: hand.y, across, down });
    this.renewal = setTimeout(() => this.to(hand), RENEWAL);
  }

  letGo(): void {
    if (this.held && this.hand && !this.isOver) this.send();
    this.isOver = true;
  }

  private send(grip?: Grip): void {
    clearTimeout(this.renewal);
    void this.session.notices.attempt(() => this.edits.drag(this.held!.handle, grip, this));
  }
}
