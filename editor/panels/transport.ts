import type { ConfigValue } from '../../engine/config/values.ts';
import { download } from '../../engine/player/download.ts';
import { element, setText } from '../../engine/player/element.ts';
import type { FrameReport, Player } from '../../engine/player/index.ts';
import { count } from '../profiler/format.ts';
import { button, dress, iconButton, select } from '../ui/buttons.ts';

const TIME_SCALES = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** Milliseconds between two moves of the clock and the scrubber, while the game runs. */
const REFRESH_MS = 100;

/** The run's time: restart, pause, step either way, scrub, and retune the past. */
export class Transport {
  readonly root: HTMLElement;
  /** Says where in time the game is. It stands apart, so that the scrubber keeps its length while it is dragged. */
  readonly status = element('span', { class: 'ef-group', 'data-mode': 'play' });
  private readonly pause: HTMLButtonElement;
  private readonly back: HTMLButtonElement;
  private readonly clock = element('span', { class: 'ef-clock' });
  private readonly scrubber = element('input', { type: 'range', class: 'ef-scrubber', 'aria-label': 'Tick', max: '0' });
  private readonly note = element('span', { class: 'ef-past', role: 'status' });
  private readonly outcome: HTMLElement;
  /** The tick that the last seek is on its way to. */
  private wanted?: { tick: number };
  private refreshedAt = 0;

  constructor(
    private readonly player: Player,
    private readonly attempt: (action: () => unknown) => void,
    restart: () => void,
  ) {
    const { client } = player.parts;
    const act = (action: () => unknown) => () => attempt(action);
    const endRetune = (keeps: boolean) => act(() => client.call('endRetune', keeps));
    this.pause = iconButton(
      'pause',
      'Pause',
      act(() => (player.shown.snapshot.running ? player.pause() : player.resume())),
    );
    this.back = iconButton(
      'back',
      'Step back',
      () => this.seek((this.wanted ?? player.shown.snapshot).tick - 1),
      'Go back one tick',
    );
    this.scrubber.addEventListener('input', () => this.seek(this.scrubber.valueAsNumber));
    this.outcome = element(
      'span',
      { class: 'ef-group', hidden: '' },
      button('Keep this', endRetune(true), 'Go on from the new outcome'),
      button('Discard', endRetune(false), 'Bring back the run as it was'),
    );
    this.status.append(this.note, this.outcome);
    const scales = Object.fromEntries(TIME_SCALES.map((scale) => [`${scale}×`, `${scale}×`]));
    this.root = element(
      'div',
      { class: 'ef-strip', role: 'toolbar', 'aria-label': 'Time' },
      iconButton('restart', 'Restart', restart, `Restart with the same seed (${player.game.seed})`),
      this.back,
      this.pause,
      iconButton(
        'step',
        'Step',
        act(() => player.step()),
        'Run one tick',
      ),
      select('Time scale', scales, '1×', (scale) => attempt(() => player.setTimeScale(parseFloat(scale)))),
      this.clock,
      this.scrubber,
      button(
        'Save replay',
        act(async () => download({ path: `${player.game.name}.replay.json`, text: await player.replay() })),
        'Download the run. Drop the file on the page to play it',
      ),
    );
  }

  /** A value that is changed while the game stands in the past, or shows a retuned outcome, is changed back then. */
  set(path: string, value: ConfigValue): Promise<void> {
    const { player } = this;
    const { running, tick, history } = player.shown.snapshot;
    const from = tick < history.end ? tick : history.retunedAt;
    if (running || from === undefined) return player.set(path, value);
    return player.setBy(path, value, (checked) => player.parts.client.call('retune', from, path, checked));
  }

  frame({ snapshot: { running, tick, history } }: FrameReport): void {
    const { scrubber } = this;
    dress(this.pause, running ? 'pause' : 'play', running ? 'Pause' : 'Resume');
    if (running && performance.now() - this.refreshedAt < REFRESH_MS) return;
    this.refreshedAt = performance.now();
    setText(this.clock, `tick ${count(tick)} · ${(tick / this.player.game.tickRate).toFixed(1)} s`);
    const range = { min: history.first, max: history.end, value: this.wanted?.tick ?? tick };
    for (const key of ['min', 'max', 'value'] as const)
      if (scrubber[key] !== String(range[key])) scrubber[key] = String(range[key]);
    this.back.disabled = tick <= history.first;
    this.player.overlay.classList.toggle('ef-behind-ghosts', history.retunedAt !== undefined);
    this.outcome.hidden = history.retunedAt === undefined;
    const past = running
      ? 'Playing the past. A key takes over.'
      : 'In the past. Change a value to see what would have happened.';
    setText(
      this.note,
      history.retunedAt !== undefined
        ? `Retuned at tick ${count(history.retunedAt)}. Ghosts show the earlier outcome.`
        : tick < history.end
          ? past
          : '',
    );
  }

  private seek(tick: number): void {
    const wanted = (this.wanted = { tick: Math.max(tick, this.player.shown.snapshot.history.first) });
    this.attempt(() =>
      this.player.seek(wanted.tick).finally(() => this.wanted === wanted && (this.wanted = undefined)),
    );
  }
}
