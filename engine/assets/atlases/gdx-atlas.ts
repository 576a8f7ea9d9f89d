// The `.atlas` files of libGDX and Spine. A line with no colon names a page, at the start or after an empty line, and else a region.
import { InputError, quote } from '../../config/input-error.ts';
import type { SourceFile } from '../../formats/source-file.ts';
import type { Picture } from '../reader.ts';
import type { Atlas, Packed } from './atlas.ts';

const KEYS = 'size format filter repeat pma scale rotate xy bounds orig offset offsets index split pad'.split(' ');

export const isGdxAtlas = ({ path, text }: SourceFile) =>
  !/^\s*[{[/]/.test(text) &&
  (/\.(atlas|pack)(\.txt)?$/i.test(path) || /^\s*[^\r\n]+\.\w+\s+(size|format|filter):/.test(text));

/** A page or a region. */
class Entry {
  readonly values = new Map<string, { text: string; line: number }>();

  constructor(
    readonly name: string,
    readonly isPage: boolean,
    private readonly path: string,
    private readonly line: number,
  ) {}

  fault(message: string, key = ''): InputError {
    return new InputError(`${this.path}:${this.values.get(key)?.line ?? this.line}: ${message}`);
  }

  numbers(key: string, count: number, least = 0): number[] | undefined {
    const text = this.values.get(key)?.text;
    const numbers = text?.split(',').map((part) => Number(part.trim() || NaN));
    if (!numbers || (numbers.length === count && numbers.every((each) => each >= least && each <= 65_536)))
      return numbers;
    throw this.fault(
      `${key} takes ${count > 1 ? `${count} numbers` : 'a number'} from ${least} to 65536, not ${quote(text)}.`,
      key,
    );
  }
}

function entriesOf({ path, text }: SourceFile): Entry[] {
  const entries: Entry[] = [];
  let isPage = true;
  text.split(/\r\n|\r|\n/).forEach((whole, index) => {
    const [line, colon] = [whole.trim(), whole.trim().indexOf(':')];
    if (line === '') isPage = true;
    else if (colon >= 0)
      entries.at(-1)?.values.set(line.slice(0, colon).trim(), { text: line.slice(colon + 1).trim(), line: index + 1 });
    else {
      entries.push(new Entry(line, isPage, path, index + 1));
      isPage = false;
    }
  });
  return entries;
}

/** A region's offset is from the bottom, and its turn is anticlockwise. */
function packedOf(region: Entry): Packed {
  const [x, y, across, down] = region.numbers('bounds', 4) ?? [
    ...(region.numbers('xy', 2) ?? []),
    ...(region.numbers('size', 2) ?? []),
  ];
  if (down === undefined) throw region.fault(`region ${quote(region.name)} needs "bounds", or "xy" and "size".`);
  const [left, bottom, width, height] = region.numbers('offsets', 4, -65_536) ?? [
    ...(region.numbers('offset', 2, -65_536) ?? [0, 0]),
    ...(region.numbers('orig', 2) ?? [across, down]),
  ];
  const rotate = region.values.get('rotate')?.text ?? 'false';
  const turns = new Map(Object.entries({ false: 0, 0: 0, true: 3, 90: 3, 180: 2, 270: 1 })).get(rotate);
  if (turns === undefined)
    throw region.fault(`rotate takes true, false, 90, 180 or 270, not ${quote(rotate)}.`, 'rotate');
  const split = region.numbers('split', 4);
  return {
    ...{
      x,
      y,
      turns,
      size: [across, down],
      within: [left, (height || down) - bottom - down, width || across, height || down],
    },
    borders: split && [split[0], split[2], split[1], split[3]],
  };
}

/** Regions of one name with an `index` are the frames `name/index` of the animation `name`. */
export async function addGdxAtlas(atlas: Atlas, source: SourceFile): Promise<void> {
  const { reader, file } = atlas;
  const runs = new Map<string, { index: number; name: string }[]>();
  let page!: { picture: Picture; scale: number; isPremultiplied: boolean };
  for (const entry of entriesOf(source)) {
    for (const key of entry.values.keys())
      if (!KEYS.includes(key)) reader.note(file, `the value ${quote(key)} of its pages or regions is not used.`);
    if (entry.isPage) {
      const [scale] = entry.numbers('scale', 1, 0.001) ?? [1];
      page = {
        picture: await reader.pictureFor(file, entry.name),
        scale,
        isPremultiplied: entry.values.get('pma')?.text === 'true',
      };
      continue;
    }
    const [{ picture, ...stored }, [index]] = [page, entry.numbers('index', 1, -1) ?? [-1]];
    const { name } = atlas.addFrame(index < 0 ? entry.name : `${entry.name}/${index}`, picture, {
      ...packedOf(entry),
      ...stored,
    });
    if (index >= 0) (runs.get(entry.name) ?? runs.set(entry.name, []).get(entry.name)!).push({ index, name });
  }
  if (atlas.frames.length === 0) throw atlas.fault('it has no regions.');
  for (const [name, run] of runs)
    if (!atlas.hasFrame(name))
      atlas.addAnimation(
        name,
        run.sort((a, b) => a.index - b.index).map((frame) => frame.name),
      );
}
