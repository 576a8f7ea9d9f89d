import { DRAW_ORDERS } from '../../engine/formats/look.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import { colorWidget, numberWidget } from '../ui/amount-widgets.ts';
import { NONE, type Binding } from '../ui/property.ts';
import { BLENDS, type SceneRows } from './scene-rows.ts';

const BACKDROP_NUMBERS = { size: undefined, y: undefined, scrollX: 0, scrollY: 0, alpha: 1 };

/** How one layer is drawn, and its backdrop. */
export function addLayerRows(rows: SceneRows, name: string): void {
  const { document, run } = rows.work;
  const own = run.game.layers[name];
  const at = ['layers', name];
  const orders = [...new Set([...DRAW_ORDERS, own.order ?? 'spawn'])];
  rows.add(
    at,
    [...at, 'order'],
    { type: 'choice', options: orders },
    'What is on top: the later spawned, the lower, or any.',
    own.order ?? 'spawn',
  );
  rows.add(
    at,
    [...at, 'blend'],
    { type: 'choice', options: [...BLENDS, 'light'] },
    'Add glows. Light makes its sprites light all the layers below.',
    own.blend ?? 'normal',
  );
  rows.add(
    at,
    [...at, 'ambient'],
    colorWidget(run),
    'In a layer of lights, the light that is everywhere.',
    own.ambient ?? '#000000',
  );
  rows.add(
    at,
    [...at, 'shadows'],
    numberWidget({ min: 0, max: 1 }, run),
    'In a layer of lights, how much of each is stopped by opaque tiles.',
    own.shadows ?? 0,
  );
  rows.add(
    at,
    [...at, 'parallax'],
    numberWidget({ min: 0 }, run),
    'How far it moves with the camera: 1 is the world, 0 is fixed.',
    own.parallax ?? 1,
  );
  rows.add(
    at,
    [...at, 'trailFade'],
    numberWidget({ min: 0, max: 1 }, run, 'no trails'),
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
  const frames = rows.stills.slice(1);
  if (frames.length === 0) return;
  rows.add(
    path,
    [...path, 'sprite'],
    { type: 'sprite', options: own.backdrop ? frames : [NONE, ...frames] },
    'A picture repeated under this layer.',
    NONE,
    part('sprite', NONE),
  );
  for (const [key, initial] of Object.entries(BACKDROP_NUMBERS)) {
    rows.add(
      path,
      [...path, key],
      numberWidget({}, run, key === 'y' ? 'everywhere' : 'its own'),
      'Of the backdrop. With a y, it is one row.',
      initial,
      part(key, initial),
    );
  }
  rows.add(
    path,
    [...path, 'tint'],
    colorWidget(run),
    'Multiplied with the backdrop.',
    '#ffffff',
    part('tint', '#ffffff'),
  );
}
