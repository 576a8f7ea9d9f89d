import { element, setText } from '../../engine/player/element.ts';
import type { FrameReport, Player } from '../../engine/player/index.ts';
import { dress, iconButton, select } from '../ui/buttons.ts';

const TIME_SCALES = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** The running game's clock: restart, pause, step and the time scale. */
export class Transport {
  readonly root: HTMLElement;
  private readonly pause: HTMLButtonElement;
  private readonly clock = element('span', { class: 'ef-clock' });

  constructor(
    private readonly player: Player,
    attempt: (action: () => unknown) => void,
    restart: () => void,
  ) {
    this.pause = iconButton('pause', 'Pause', () =>
      attempt(() => (player.shown.snapshot.running ? player.pause() : player.resume())),
    );
    const scales = Object.fromEntries(TIME_SCALES.map((scale) => [`${scale}×`, `${scale}×`]));
    this.root = element(
      'div',
      { class: 'ef-strip', role: 'toolbar', 'aria-label': 'Time' },
      iconButton('restart', 'Restart', restart, `Restart with the same seed (${player.game.seed})`),
      this.pause,
      iconButton('step', 'Step', () => attempt(() => player.step()), 'Run one tick'),
      select('Time scale', scales, '1×', (scale) => attempt(() => player.setTimeScale(parseFloat(scale)))),
      this.clock,
    );
  }

  frame({ snapshot: { running, tick }, isNew }: FrameReport): void {
    dress(this.pause, running ? 'pause' : 'play', running ? 'Pause' : 'Resume');
    if (isNew && (!running || tick % 6 === 0))
      setText(this.clock, `tick ${tick.toLocaleString('en-US')} · ${(tick / this.player.game.tickRate).toFixed(1)} s`);
  }
}
