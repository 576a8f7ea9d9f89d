import { download } from '../../engine/page/download.ts';
import { element, setText } from '../../engine/page/element.ts';
import { roomIn } from '../../engine/protocol/room.ts';
import type { TimedSnapshot } from '../../engine/protocol/snapshot.ts';
import { count } from '../profiler/format.ts';
import type { Session } from '../session/session.ts';
import { button, labelButton, iconButton, select } from '../ui/buttons.ts';

const TIME_SCALES = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** Milliseconds between two moves of the clock and the scrubber, while the game runs. */
const REFRESH_MS = 100;

/** The run's time: restart, pause, step either way, scrub, and retune the past. */
export class Transport {
  readonly root: HTMLElement;
  /** Says where in time the game is. It stands apart, so that the scrubber keeps its length while it is dragged. */
  readonly status = element('span', { class: 'ef-group', 'data-mode': 'play' });
  private readonly restart: HTMLButtonElement;
  private readonly pause: HTMLButtonElement;
  private readonly back: HTMLButtonElement;
  private readonly clock = element('span', { class: 'ef-clock' });
  private readonly scrubber = element('input', { type: 'range', class: 'ef-scrubber', 'aria-label': 'Tick', max: '0' });
  private readonly note = element('span', { class: 'ef-past', role: 'status' });
  private readonly outcome: HTMLElement;
  /** The tick that the last seek is on its way to. */
  private wanted?: { tick: number };
  private refreshedAt = 0;

  constructor(private readonly session: Session) {
    const { run, tuner, notices } = session;
    const act = (action: () => unknown) => () => notices.attempt(action);
    const watch = async () => {
      await run.seek(run.snapshot.history.retunedAt!);
      await run.resume();
    };
    this.restart = iconButton(
      'restart',
      'Restart',
      act(() => session.restart()),
    );
    this.pause = iconButton(
      'pause',
      'Pause',
      act(() => (run.snapshot.running ? run.pause() : run.resume())),
    );
    this.back = iconButton(
      'back',
      'Step back',
      () => this.seek((this.wanted ?? run.snapshot).tick - 1),
      'Go back one tick',
    );
    this.scrubber.addEventListener('input', () => this.seek(this.scrubber.valueAsNumber));
    this.outcome = element(
      'span',
      { class: 'ef-group', hidden: '' },
      button('Watch', act(watch), 'Play the new outcome from the tick that was retuned'),
      button(
        'Keep this',
        act(() => tuner.keepRetune()),
        'Go on from the new outcome',
      ),
      button(
        'Discard',
        act(() => tuner.discardRetune()),
        'Bring back the run and the values as they were',
      ),
    );
    this.status.append(this.note, this.outcome);
    const scales = Object.fromEntries(TIME_SCALES.map((scale) => [`${scale}×`, `${scale}×`]));
    this.root = element(
      'div',
      { class: 'ef-strip', role: 'toolbar', 'aria-label': 'Time' },
      this.restart,
      this.back,
      this.pause,
      iconButton(
        'step',
        'Step',
        act(() => run.step()),
        'Run one tick',
      ),
      select('Time scale', scales, '1×', (scale) => notices.attempt(() => run.setTimeScale(parseFloat(scale)))),
      this.clock,
      this.scrubber,
      button(
        'Save replay',
        act(async () => download({ path: `${run.game.name}.replay.json`, text: await run.replay() })),
        'Download the run. Drop the file on the page to play it',
      ),
    );
  }

  frame({ running, tick, history, ghosts }: TimedSnapshot): void {
    const { game, snapshot } = this.session.run;
    const isInRoom = roomIn(snapshot) !== undefined;
    const { scrubber } = this;
    labelButton(this.pause, running ? 'pause' : 'play', running ? 'Pause' : 'Resume');
    if (running && performance.now() - this.refreshedAt < REFRESH_MS) return;
    this.refreshedAt = performance.now();
    setText(this.clock, `tick ${count(tick)} · ${(tick / game.tickRate).toFixed(1)} s`);
    const range = { min: history.first, max: history.end, value: this.wanted?.tick ?? tick };
    for (const key of ['min', 'max', 'value'] as const)
      if (scrubber[key] !== String(range[key])) scrubber[key] = String(range[key]);
    this.back.disabled = isInRoom || tick <= history.first;
    this.restart.disabled = scrubber.disabled = isInRoom;
    labelButton(this.restart, 'restart', 'Restart', `Restart with the same seed (${game.seed})`);
    this.outcome.hidden = history.retunedAt === undefined;
    const past = running
      ? 'Playing the past. A key takes over.'
      : 'In the past. Change a value to see what would have happened.';
    setText(
      this.note,
      history.retunedAt !== undefined
        ? `Retuned at tick ${count(history.retunedAt)}.${ghosts ? ' Ghosts show the earlier outcome.' : ''}`
        : tick < history.end
          ? past
          : isInRoom
            ? `In a room, rewinding and editing are off.${snapshot.fog ? ' Under fog, so are overlays and picking.' : ''}`
            : '',
    );
  }

  seek(tick: number): void {
    const { run, notices } = this.session;
    const wanted = (this.wanted = { tick: Math.max(tick, run.snapshot.history.first) });
    void notices.attempt(() =>
      run.seek(wanted.tick).finally(() => this.wanted === wanted && (this.wanted = undefined)),
    );
  }
}
