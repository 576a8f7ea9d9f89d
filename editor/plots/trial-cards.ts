import { element, setText } from '../../engine/page/element.ts';
import type { ScreenPort } from '../../engine/player/game-port.ts';
import type { Snapshot } from '../../engine/protocol/snapshot.ts';
import { sightOf } from '../../engine/protocol/view.ts';
import type { Renderer } from '../../engine/render/renderer.ts';
import { count, percent } from '../profiler/format.ts';
import type { Session } from '../session/session.ts';
import { button, iconButton } from '../ui/buttons.ts';
import type { Line } from './plot-chart.ts';
import { type Plot, formatValue } from './plots.ts';
import type { Attempt, RangeTrial } from './range-trial.ts';

/** A picture's width, in the device's pixels. A card shows it smaller. */
const PICTURE_WIDTH = 640;

/** Far in hue from each other, and from the run's own orange. */
const inkOf = (index: number, total: number) => `hsl(${90 + (index / Math.max(total - 1, 1)) * 240} 75% 66%)`;

/** A card for each attempt of a range: its last picture, its figures, and a button that applies it. */
export class TrialCards {
  readonly root: HTMLElement;
  private readonly cards: { picture: HTMLCanvasElement; figures: HTMLElement; shown?: Attempt['outcome'] }[];
  private renderer?: Promise<Renderer>;
  private painting: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly trial: RangeTrial,
    private readonly session: Session,
    private readonly screen: ScreenPort,
  ) {
    const { run, notices } = session;
    const height = String(Math.round((PICTURE_WIDTH * run.game.view.height) / run.game.view.width));
    this.cards = trial.attempts.map(({ value }) => ({
      picture: element('canvas', {
        width: String(PICTURE_WIDTH),
        height,
        role: 'img',
        'aria-label': `The last tick with ${value}`,
      }),
      figures: element('p'),
    }));
    const cards = trial.attempts.map((attempt, index, { length }) => {
      const apply = button(
        'Apply',
        () => notices.attempt(() => trial.apply(attempt)),
        `Set it to ${attempt.value} from tick ${count(trial.tick)} on`,
      );
      const { picture, figures } = this.cards[index];
      const title = element('div', { class: 'ef-group' }, element('strong', {}, String(attempt.value)), apply);
      return element(
        'article',
        { style: `--ink: ${inkOf(index, length)}`, 'aria-label': `${trial.path} = ${attempt.value}` },
        title,
        picture,
        figures,
      );
    });
    const title = element('span', {}, `${trial.path}, ticks ${count(trial.tick)} to ${count(this.lastTick)}`);
    const header = element(
      'header',
      { class: 'ef-group' },
      title,
      iconButton('close', 'Close the range', () => this.close()),
    );
    this.root = element(
      'section',
      { class: 'ef-trial', 'aria-label': 'The range that is tried' },
      header,
      element('div', {}, ...cards),
    );
    const { run: runs } = run.snapshot.history;
    run.onSnapshot.add(({ history }) => history.run !== runs && this.close(), trial.signal);
    trial.onChange.add(() => this.refresh());
    this.refresh();
  }

  get lastTick(): number {
    return this.trial.tick + this.trial.ticks;
  }

  async play(): Promise<void> {
    try {
      await this.trial.play({ zoom: 1, across: PICTURE_WIDTH });
      await this.painting;
    } finally {
      void this.renderer?.then((renderer) => renderer.dispose());
    }
  }

  linesOf({ id }: Plot): Line[] {
    return this.trial.attempts.flatMap(({ curves }, index, { length }) =>
      curves.has(id) ? { curve: curves.get(id)!, ink: inkOf(index, length) } : [],
    );
  }

  close(): void {
    this.trial.close();
    this.root.remove();
  }

  private refresh(): void {
    const { trial, session } = this;
    trial.attempts.forEach(({ tick, outcome, curves }, index) => {
      const card = this.cards[index];
      if (!outcome)
        return setText(card.figures, tick > trial.tick ? percent((tick - trial.tick) / trial.ticks) : 'Waiting…');
      if (card.shown) return;
      card.shown = outcome;
      // A counter's sum is among the measures, and says more than its last tick.
      const ends = session.plots.all.flatMap(({ id, label, probe }) =>
        curves.has(id) && probe.of !== 'counter' ? [[label, curves.get(id)!.at(tick) ?? NaN] as const] : [],
      );
      const figures = [...ends, ...Object.entries(outcome.measures)].map(
        ([name, value]) => `${name}: ${formatValue(value)}`,
      );
      card.figures.role = outcome.error === undefined ? null : 'alert';
      setText(card.figures, outcome.error ?? figures.join('\n'));
      const { snapshot } = outcome;
      if (snapshot)
        this.painting = this.painting.then(() => session.notices.attempt(() => this.paint(snapshot, card.picture)));
    });
  }

  /** The game's own renderer holds the live tiles and fog, so these pictures have another. */
  private async paint(snapshot: Snapshot, picture: HTMLCanvasElement): Promise<void> {
    const renderer = await (this.renderer ??= this.screen.openRenderer());
    const config = snapshot.tuning!;
    await renderer.prepare(snapshot, config.look);
    const sight = sightOf(this.session.run.game.view, snapshot.camera, { zoom: 1 }, snapshot.world);
    renderer.resize(picture.width, picture.height);
    renderer.upload(snapshot);
    renderer.frame(() => renderer.paint(snapshot, config, { sight, behind: 0, isCalm: true }));
    picture.getContext('2d')!.drawImage(renderer.canvas, 0, 0);
  }
}
