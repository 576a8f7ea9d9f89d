import type { ConfigValues } from '../../engine/config/values.ts';
import { DRAW_ORDERS, EMITTER_DEFAULTS, POST_DEFAULTS, TEXT_DEFAULTS } from '../../engine/formats/look.ts';
import { element } from '../../engine/player/element.ts';
import type { EmitterTrial } from '../../engine/protocol/editing.ts';
import type { Point } from '../scene/geometry.ts';
import { valueAt, withValue } from '../scene/scene-document.ts';
import { tilesOf } from '../scene/tile-edits.ts';
import type { Workpiece } from '../scene/workpiece.ts';
import { colorWidget, hexOf, numberWidget } from '../ui/amount-widgets.ts';
import { PropertySheet, type SheetHost } from '../ui/property-sheet.ts';
import { toWords, type Binding, type Widget } from '../ui/property.ts';
import { addSettings } from '../ui/setting-properties.ts';

const NONE = '(none)';
const BLENDS = ['normal', 'add'];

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
  spread: 'The angle of the cone that they leave in. A full turn is 6.2832.',
  ring: 'How far from the centre they start.',
  gravity: 'Pixels a second, each second. Below 0 they rise.',
  spin: 'Radians a second, either way.',
  endSize: 'Its size at the end of its life, as a share.',
  tint: "Multiplied with the burst's tint at the start of its life.",
  endTint: 'The same at the end.',
  rate: 'Particles a second, when it streams.',
};

const TEXT_HELP: Record<keyof typeof TEXT_DEFAULTS, string> = {
  size: 'The height of a line, in pixels.',
  tint: 'Its colour, unless the game gives one.',
  life: 'The seconds that a rising text lasts.',
  rise: 'The pixels that it rises.',
};

const POST_HELP: Record<keyof typeof POST_DEFAULTS, string> = {
  bloom: 'How strongly bright things glow. 0 is off.',
  threshold: 'The brightness, from 0 to 1, above which they do.',
  vignette: 'How dark the corners are, from 0 to 1.',
};

const BACKDROP_NUMBERS = { size: undefined, y: undefined, scrollX: 0, scrollY: 0, alpha: 1 };

export interface SceneHost extends SheetHost {
  /** The config below the scene's own. */
  baseConfig(): ConfigValues;
  /** Where an emitter is tried. */
  centre(): Point;
  tryEmitter(trial?: EmitterTrial): void;
}

/** All of a scene that is not an entity: the world, the camera, layers, emitters, and its own config values. */
export class ScenePanel {
  readonly root: HTMLElement;
  private readonly sheet: PropertySheet;
  private trial?: Omit<EmitterTrial, 'x' | 'y'>;
  private baseConfig: ConfigValues = {};

  constructor(
    private readonly work: Workpiece,
    private readonly host: SceneHost,
  ) {
    const sheet = (this.sheet = new PropertySheet(host, 'field'));
    const { game } = work.player;
    this.root = element('section', { class: 'ef-pane' }, sheet.root);
    this.addWorld();
    for (const name of Object.keys(game.layers)) this.addLayer(name);
    for (const name of Object.keys(game.emitters)) this.addEmitter(name);
    for (const [name, own] of Object.entries(game.texts))
      this.addAmounts(['texts', name], TEXT_HELP, { ...TEXT_DEFAULTS, ...own });
    this.addAmounts(['post'], POST_HELP, { ...POST_DEFAULTS, ...game.post });
    if (game.vocabulary.tiles.size > 0) {
      const write = (size: unknown) => work.document.setSetting(['tiles'], { ...tilesOf(work), size });
      this.add(
        ['tiles'],
        ['tiles', 'size'],
        numberWidget({ min: 1 }),
        'The side of a tile, in pixels.',
        tilesOf(work).size,
        { write, reset: undefined, isChanged: undefined },
      );
    }
    const capacity = numberWidget({ min: 0, whole: true }, work.player, "the kind's own");
    for (const kind of game.kinds.keys())
      this.add(['capacity'], ['capacity', kind], capacity, 'The most that can be alive at once.');
    addSettings(
      sheet,
      game.settings,
      ['config'],
      (path) =>
        ({
          ...this.bind(['config', path], () => this.baseConfig[path]),
          resetLabel: () => `Remove this scene's ${path}`,
        }) as Binding<ConfigValues[string]>,
    );
    for (const folder of sheet.folder([]).foldersRecursive())
      folder.open(folder._title === 'world' || folder._title === 'camera');
  }

  refresh(): void {
    this.baseConfig = this.host.baseConfig();
    this.sheet.refresh();
  }

  /** Ends the looping preview of an emitter. */
  endTrial(): void {
    if (this.trial) this.sheet.folder(['emitters', this.trial.emitter]).close();
  }

  private get stills(): string[] {
    return this.work.player.parts.files.manifest.frames.flatMap(({ name, glyph }) =>
      glyph === undefined ? [name] : [],
    );
  }

  private bind(path: string[], otherwise: () => unknown = () => undefined): Binding {
    const { document } = this.work;
    return {
      read: () => valueAt(document.settings, path) ?? otherwise(),
      write: (value, gesture) => document.setSetting(path, value, gesture),
      isChanged: () => valueAt(document.settings, path) !== undefined,
      reset: () => document.setSetting(path, undefined),
    };
  }

  private add(
    folder: string[],
    path: string[],
    widget: Widget,
    help: string,
    initial?: unknown,
    binding?: Partial<Binding>,
  ): void {
    this.sheet.add(folder, {
      key: path.join('.'),
      label: toWords(path[path.length - 1]),
      widget,
      help,
      ...this.bind(path, () => initial),
      ...binding,
    });
  }

  private addAmounts<Key extends string>(
    at: string[],
    helps: Record<Key, string>,
    initial: Record<NoInfer<Key>, unknown>,
  ): void {
    const { player } = this.work;
    for (const key in helps)
      this.add(
        at,
        [...at, key],
        key === 'tint' ? colorWidget(player) : numberWidget({}, player),
        helps[key],
        initial[key],
      );
  }

  private addWorld(): void {
    const { document, player } = this.work;
    const { view, vocabulary } = player.game;
    for (const side of ['width', 'height'] as const) {
      const write = (value: unknown) =>
        document.setSetting(['world'], { ...(document.scene.world ?? view), [side]: value });
      this.add(
        ['world'],
        ['world', side],
        numberWidget({ min: 1 }, player),
        'In pixels. Its edges can be dragged too.',
        view[side],
        { write, reset: () => write(view[side]), isChanged: undefined },
      );
    }
    if (vocabulary.maps.size > 0) {
      const write = (map: unknown) => document.setSetting(['map'], map === NONE ? undefined : map);
      this.add(
        ['world'],
        ['map'],
        { type: 'choice', options: [NONE, ...vocabulary.maps.keys()] },
        'A Tiled map, for its tiles and objects.',
        NONE,
        { write },
      );
    }
    this.add(['world'], ['background'], colorWidget(player), 'The colour behind everything.', '#000000');
    this.add(
      ['world'],
      ['state'],
      { type: 'choice', options: vocabulary.states },
      'The state that the scene starts in.',
      vocabulary.states[0],
    );
    for (const axis of ['x', 'y'])
      this.add(
        ['camera'],
        ['camera', axis],
        numberWidget({}, player, 'the middle'),
        'Where the camera starts. The game may move it.',
      );
    this.add(
      ['camera'],
      ['camera', 'zoom'],
      numberWidget({ min: 0.001, max: 1000 }, player),
      'Above 1 shows less, and larger.',
      1,
    );
    this.add(
      ['camera'],
      ['playerZoom'],
      { type: 'toggle' },
      'Lets the wheel zoom out as far as the whole world.',
      false,
    );
  }

  private addLayer(name: string): void {
    const { document, player } = this.work;
    const own = player.game.layers[name];
    const at = ['layers', name];
    const orders = [...new Set([...DRAW_ORDERS, own.order ?? 'spawn'])];
    this.add(
      at,
      [...at, 'order'],
      { type: 'choice', options: orders },
      'What is on top: the later spawned, the lower, or any.',
      own.order ?? 'spawn',
    );
    this.add(
      at,
      [...at, 'blend'],
      { type: 'choice', options: [...BLENDS, 'light'] },
      'Add glows. Light makes its sprites light all the layers below.',
      own.blend ?? 'normal',
    );
    this.add(
      at,
      [...at, 'ambient'],
      colorWidget(player),
      'In a layer of lights, the light that is everywhere.',
      own.ambient ?? '#000000',
    );
    this.add(
      at,
      [...at, 'parallax'],
      numberWidget({ min: 0 }, player),
      'How far it moves with the camera: 1 is the world, 0 is fixed.',
      own.parallax ?? 1,
    );
    this.add(
      at,
      [...at, 'trailFade'],
      numberWidget({ min: 0, max: 1 }, player, 'no trails'),
      'The share that a trail loses each 1/60 s.',
      own.trailFade,
    );

    // A scene replaces a backdrop whole, so the first change copies the game's.
    const path = [...at, 'backdrop'];
    const current = () => (valueAt(document.settings, path) ?? own.backdrop) as Record<string, unknown> | undefined;
    const part = (key: string, initial: unknown): Partial<Binding> => {
      const write = (value: unknown, gesture?: unknown) => {
        if (key !== 'sprite' && !current()) throw new Error('Choose a sprite first.');
        document.setSetting(path, value === NONE ? undefined : withValue(current() ?? {}, [key], value), gesture);
      };
      const isChanged = () => JSON.stringify(current()?.[key]) !== JSON.stringify(valueAt(own.backdrop, [key]));
      return {
        read: () => current()?.[key] ?? initial,
        write,
        isChanged,
        reset: () => write(valueAt(own.backdrop, [key]) ?? (key === 'sprite' ? NONE : undefined)),
      };
    };
    const frames = this.stills.slice(1);
    if (frames.length === 0) return;
    this.add(
      path,
      [...path, 'sprite'],
      { type: 'choice', options: own.backdrop ? frames : [NONE, ...frames] },
      'A picture repeated under this layer.',
      NONE,
      part('sprite', NONE),
    );
    for (const [key, initial] of Object.entries(BACKDROP_NUMBERS)) {
      this.add(
        path,
        [...path, key],
        numberWidget({}, player, key === 'y' ? 'everywhere' : 'its own'),
        'Of the backdrop. With a y, it is one row.',
        initial,
        part(key, initial),
      );
    }
    this.add(
      path,
      [...path, 'tint'],
      colorWidget(player),
      'Multiplied with the backdrop.',
      '#ffffff',
      part('tint', '#ffffff'),
    );
  }

  private addEmitter(name: string): void {
    const { document, player } = this.work;
    const { emitters, vocabulary } = player.game;
    const own = { ...EMITTER_DEFAULTS, ...emitters[name] };
    const at = ['emitters', name];
    const frames = this.stills;
    this.add(
      at,
      [...at, 'sprite'],
      { type: 'choice', options: frames },
      "Each particle's picture.",
      own.sprite ?? 'disc',
    );
    this.add(
      at,
      [...at, 'layer'],
      { type: 'choice', options: vocabulary.layers },
      'It is drawn just above this layer.',
      own.layer ?? vocabulary.layers.at(-1),
    );
    this.add(
      at,
      [...at, 'blend'],
      { type: 'choice', options: BLENDS },
      'Add glows.',
      own.blend ?? player.game.layers[own.layer ?? vocabulary.layers.at(-1)!].blend ?? 'normal',
    );
    for (const [key, help] of Object.entries(EMITTER_HELP)) {
      const [path, initial] = [[...at, key], own[key as keyof typeof EMITTER_HELP]];
      const range = key === 'gravity' ? {} : { min: 0, ...(/Kept|Alpha/.test(key) && { max: 1 }) };
      const widget = /tint/i.test(key) ? colorWidget(player) : numberWidget(range, player);
      const pair = () => (valueAt(document.settings, path) ?? initial) as unknown[];
      if (!Array.isArray(initial)) this.add(at, path, widget, help, initial);
      else {
        ['least', 'most'].forEach((end, index) => {
          const write = (value: unknown) => document.setSetting(path, pair().with(index, value));
          this.sheet.add(at, {
            key: `${path.join('.')}.${end}`,
            label: `${key}, ${end}`,
            widget,
            help,
            ...this.bind(path),
            read: () => pair()[index],
            write,
          });
        });
      }
    }
    this.addTrial(name, own);
  }

  /** While an emitter's folder is open, it bursts in the middle of the viewport. */
  private addTrial(emitter: string, own: typeof EMITTER_DEFAULTS): void {
    const { sheet, host, work } = this;
    // An emitter whose numbers are shares of what the game passes would be invisible at 1.
    const most = (range: readonly unknown[]) => work.resolve(range[1]) || 1;
    const trial = {
      emitter,
      scale: most(own.radius) < 1 ? Math.round(12 / most(own.radius)) : 1,
      speed: most(own.speed) <= 30 && most(own.radius) < 1 ? 100 : 1,
      tint: 0xffffff,
      streams: work.player.game.emitters[emitter].rate !== undefined,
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
          ? [colorWidget(work.player), () => hexOf(trial.tint)]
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
