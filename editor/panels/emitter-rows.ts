import { EMITTER_DEFAULTS } from '../../engine/formats/look.ts';
import type { EmitterTrial } from '../../engine/protocol/editing.ts';
import type { Point } from '../scene/geometry.ts';
import { valueAt } from '../documents/json-values.ts';
import { hexOf } from '../scene/field-values.ts';
import { colorWidget, numberWidget } from '../ui/amount-widgets.ts';
import { BLENDS, type SceneRows } from './scene-rows.ts';
import { type Binding, inDegrees } from '../ui/property.ts';

const EMITTER_HELP: Record<keyof typeof EMITTER_DEFAULTS, string> = {
  count: 'Particles in a burst.',
  life: 'Seconds.',
  radius: "Pixels, times the burst's scale.",
  speed: "Pixels a second, times the burst's speed.",
  travel: "A particle stops after this many pixels, times the burst's scale.",
  speedKept: 'The share of its speed that it keeps each 1/60 s.',
  radiusKept: 'The share of its radius that it keeps each 1/60 s.',
  goneBelow: 'The radius at which it disappears.',
  endAlpha: 'Opacity at the end of its life.',
  spread: 'The angle of the cone that they leave in, in degrees.',
  ring: 'How far from the centre they start.',
  gravity: 'Pixels a second, each second. Below 0 they rise.',
  spin: 'Degrees a second, either way.',
  endSize: 'Its size at the end of its life, as a share.',
  tint: "Multiplied with the burst's tint at the start of its life.",
  endTint: 'The same at the end.',
  rate: 'Particles a second, when it streams.',
};

export interface TrialHost {
  /** Where an emitter is tried. */
  centre(): Point;
  tryEmitter(trial?: EmitterTrial): void;
}

/** A folder for each emitter, with its looping preview. */
export class EmitterRows {
  private trial?: Omit<EmitterTrial, 'x' | 'y'>;

  constructor(
    private readonly rows: SceneRows,
    private readonly host: TrialHost,
  ) {
    for (const name of Object.keys(rows.work.game.emitters)) this.addEmitter(name);
  }

  endTrial(): void {
    if (this.trial) this.rows.sheet.folder(['emitters', this.trial.emitter]).close();
  }

  private addEmitter(name: string): void {
    const { rows } = this;
    const { document, run } = rows.work;
    const { emitters, vocabulary } = run.game;
    const own = { ...EMITTER_DEFAULTS, ...emitters[name] };
    const at = ['emitters', name];
    const frames = rows.stills;
    rows.add(
      at,
      [...at, 'sprite'],
      { type: 'sprite', options: frames },
      "Each particle's picture.",
      own.sprite ?? 'disc',
    );
    rows.add(
      at,
      [...at, 'layer'],
      { type: 'choice', options: vocabulary.layers },
      'It is drawn just above this layer.',
      own.layer ?? vocabulary.layers.at(-1),
    );
    rows.add(
      at,
      [...at, 'blend'],
      { type: 'choice', options: BLENDS },
      'Add glows.',
      own.blend ?? run.game.layers[own.layer ?? vocabulary.layers.at(-1)!].blend ?? 'normal',
    );
    for (const [key, help] of Object.entries(EMITTER_HELP)) {
      const [path, initial] = [[...at, key], own[key as keyof typeof EMITTER_HELP]];
      const range = key === 'gravity' ? {} : { min: 0, ...(/Kept|Alpha/.test(key) && { max: 1 }) };
      const widget = /tint/i.test(key) ? colorWidget(run) : numberWidget(range, run);
      const pair = () => (valueAt(document.settings, path) ?? initial) as unknown[];
      const shown = (binding: Binding) => (key === 'spread' || key === 'spin' ? inDegrees(binding) : binding);
      if (!Array.isArray(initial)) rows.add(at, path, widget, help, initial, shown(rows.bind(path, () => initial)));
      else {
        ['least', 'most'].forEach((end, index) => {
          const write = (value: unknown) => document.setSetting(path, pair().with(index, value));
          rows.sheet.add(at, {
            key: `${path.join('.')}.${end}`,
            label: `${key}, ${end}`,
            widget,
            help,
            ...rows.bind(path),
            ...shown({ read: () => pair()[index], write }),
          });
        });
      }
    }
    this.addTrial(name, own);
  }

  /** While an emitter's folder is open, it bursts in the middle of the viewport. */
  private addTrial(emitter: string, own: typeof EMITTER_DEFAULTS): void {
    const { host } = this;
    const { sheet, work } = this.rows;
    // An emitter whose numbers are shares of what the game passes would be invisible at 1.
    const most = (range: readonly unknown[]) => work.resolve(range[1]) || 1;
    const trial = {
      emitter,
      scale: most(own.radius) < 1 ? Math.round(12 / most(own.radius)) : 1,
      speed: most(own.speed) <= 30 && most(own.radius) < 1 ? 100 : 1,
      tint: 0xffffff,
      streams: work.game.emitters[emitter].rate !== undefined,
    };
    const start = () => host.tryEmitter(this.trial && { ...this.trial, ...host.centre() });
    for (const key of ['scale', 'speed', 'tint'] as const) {
      const write = (value: unknown) => {
        trial[key] = work.resolve(value);
        sheet.refresh();
        start();
      };
      const [widget, read] =
        key === 'tint'
          ? [colorWidget(work.run), () => hexOf(trial.tint)]
          : [numberWidget({ min: 0 }), () => trial[key]];
      sheet.add(['emitters', emitter, 'preview'], {
        key: `preview.${emitter}.${key}`,
        label: key,
        widget,
        help: 'For the preview only. The game gives each burst its own.',
        read,
        write,
      });
    }
    const folder = sheet.folder(['emitters', emitter]);
    folder.onOpenClose((changed) => {
      if (changed !== folder || (folder._closed && this.trial !== trial)) return;
      this.trial = folder._closed ? undefined : trial;
      start();
    });
  }
}
