import type { ConfigValues } from '../../engine/config/values.ts';
import { POST_DEFAULTS, TEXT_DEFAULTS } from '../../engine/formats/look.ts';
import { element } from '../../engine/page/element.ts';
import { LAYOUTS } from '../../engine/formats/tiling.ts';
import { tilesOf, writtenTilesOf } from '../scene/tile-sheet.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { colorWidget, numberWidget } from '../ui/amount-widgets.ts';
import { PropertySheet, type SheetHost } from '../ui/property-sheet.ts';
import { NONE, type Binding } from '../ui/property.ts';
import { addSettings } from '../ui/setting-properties.ts';
import { EmitterRows, type TrialHost } from './emitter-rows.ts';
import { addLayerRows } from './layer-rows.ts';
import { SceneRows } from './scene-rows.ts';

const TEXT_HELP: Record<keyof typeof TEXT_DEFAULTS, string> = {
  size: 'The height of a line, in pixels.',
  tint: 'Its colour, unless the game gives one.',
  outline: 'The width of its outline, as a share of its size.',
  outlineTint: 'The colour of its outline.',
  wrap: 'The greatest width of a line, in pixels. With 0 there is none.',
  life: 'The seconds that a rising text lasts.',
  rise: 'The pixels that it rises.',
};

const POST_HELP: Record<keyof typeof POST_DEFAULTS, string> = {
  bloom: 'How strongly bright things glow. 0 is off.',
  threshold: 'The brightness, from 0 to 1, above which they do.',
  vignette: 'How dark the corners are, from 0 to 1.',
  blur: 'How far the picture is blurred, in pixels.',
  pixelate: 'The side of the blocks that it is made of, in pixels.',
  split: 'How far red and blue part at its edges, in pixels.',
  brightness: 'Multiplies every colour.',
  contrast: 'Above 1, dark and light are further apart.',
  saturation: 'At 0 it is grey.',
  tint: 'A colour that multiplies it.',
  wash: 'The share by which it turns to washTint.',
  washTint: 'The colour that it is washed with.',
};

export interface SceneHost extends SheetHost, TrialHost {
  /** The config below the scene's own. */
  baseConfig(): ConfigValues;
}

/** All of a scene that is not an entity: the world, the camera, layers, emitters, and its own config values. */
export class ScenePanel {
  readonly root: HTMLElement;
  private readonly rows: SceneRows;
  private readonly emitters: EmitterRows;
  private baseConfig: ConfigValues = {};

  constructor(
    work: EditedScene,
    private readonly host: SceneHost,
  ) {
    const sheet = new PropertySheet(host, 'field');
    const rows = (this.rows = new SceneRows(work, sheet));
    const { game } = work.run;
    this.root = element('section', { class: 'ef-pane' }, sheet.root);
    this.addWorld();
    for (const name of Object.keys(game.layers)) addLayerRows(rows, name);
    this.emitters = new EmitterRows(rows, host);
    for (const [name, own] of Object.entries(game.texts))
      this.addAmounts(['texts', name], TEXT_HELP, { ...TEXT_DEFAULTS, ...own });
    this.addAmounts(['post'], POST_HELP, { ...POST_DEFAULTS, ...game.post });
    if (game.vocabulary.tiles.size > 0) {
      const write = (size: unknown) => work.document.setSetting(['tiles'], { ...writtenTilesOf(work), size });
      rows.add(
        ['tiles'],
        ['tiles', 'size'],
        numberWidget({ min: 1 }, work.run),
        'The width of a tile, in pixels.',
        tilesOf(work).size,
        { write, reset: undefined, isChanged: undefined },
      );
      const layOut = (chosen: unknown) => {
        const { layout: _, aspect: __, ...tiles } = writtenTilesOf(work);
        work.document.setSetting(['tiles'], chosen === 'square' ? tiles : { ...tiles, layout: chosen });
      };
      rows.add(
        ['tiles'],
        ['tiles', 'layout'],
        { type: 'choice', options: ['square', ...LAYOUTS] },
        'The shape of the cells: squares, staggered diamonds, or hexagons with a pointy or a flat top.',
        'square',
        { write: layOut, reset: () => layOut('square') },
      );
    }
    const capacity = numberWidget({ min: 0, whole: true }, work.run, "the kind's own");
    for (const kind of game.kinds.keys())
      rows.add(['capacity'], ['capacity', kind], capacity, 'The most that can be alive at once.');
    addSettings(
      sheet,
      game.settings,
      ['config'],
      (path) =>
        ({
          ...rows.bind(['config', path], () => this.baseConfig[path]),
          resetLabel: () => `Remove this scene's ${path}`,
        }) as Binding<ConfigValues[string]>,
    );
    for (const folder of sheet.folder([]).foldersRecursive())
      folder.open(folder._title === 'world' || folder._title === 'camera');
  }

  refresh(): void {
    this.baseConfig = this.host.baseConfig();
    this.rows.sheet.refresh();
  }

  /** Ends the looping preview of an emitter. */
  endTrial(): void {
    this.emitters.endTrial();
  }

  private addAmounts<Key extends string>(
    at: string[],
    helps: Record<Key, string>,
    initial: Record<NoInfer<Key>, unknown>,
  ): void {
    const { rows } = this;
    const { run } = rows.work;
    for (const key in helps)
      rows.add(
        at,
        [...at, key],
        /tint$/i.test(key) ? colorWidget(run) : numberWidget({}, run),
        helps[key],
        initial[key],
      );
  }

  private addWorld(): void {
    const { rows } = this;
    const { document, run } = rows.work;
    const { view, vocabulary } = run.game;
    for (const side of ['width', 'height'] as const) {
      const write = (value: unknown) => document.setSetting(['world'], { ...rows.work.writtenWorld, [side]: value });
      rows.add(
        ['world'],
        ['world', side],
        numberWidget({ min: 1 }, run),
        'In pixels. Its edges can be dragged too.',
        view[side],
        { write, reset: () => write(view[side]), isChanged: undefined },
      );
    }
    if (vocabulary.maps.size > 0) {
      const write = (map: unknown) => document.setSetting(['map'], map === NONE ? undefined : map);
      rows.add(
        ['world'],
        ['map'],
        { type: 'choice', options: [NONE, ...vocabulary.maps.keys()] },
        'A Tiled map, for its tiles and objects.',
        NONE,
        { write },
      );
    }
    rows.add(['world'], ['background'], colorWidget(run), 'The colour behind everything.', '#000000');
    rows.add(
      ['world'],
      ['state'],
      { type: 'choice', options: vocabulary.states },
      'The state that the scene starts in.',
      vocabulary.states[0],
    );
    for (const axis of ['x', 'y'])
      rows.add(
        ['camera'],
        ['camera', axis],
        numberWidget({}, run, 'the middle'),
        'Where the camera starts. The game may move it.',
      );
    rows.add(
      ['camera'],
      ['camera', 'zoom'],
      numberWidget({ min: 0.001, max: 1000 }, run),
      'Above 1 shows less, and larger.',
      1,
    );
    rows.add(
      ['camera'],
      ['playerZoom'],
      { type: 'toggle' },
      'Lets the wheel zoom out as far as the whole world.',
      false,
    );
  }
}
