// What an LDtk project's levels share: its definitions, its frames, and which IntGrid values are solid.
import { strToU8 } from 'fflate';
import { InputError, quote, unknownName } from '../../config/input-error.ts';
import type { MapDefinition } from '../definition.ts';
import { checkBorders, checkFrameCount, type Frame } from '../frames.ts';
import type { Picture, Reader } from '../reader.ts';
import { namesSolids } from '../tiled/shapes.ts';
import type { Definitions, LayerDefinition } from './files.ts';

const MAX_PROJECT_CELLS = 1 << 28;

type Part = Pick<Frame, 'x' | 'y' | 'width' | 'height' | 'opacity' | 'borders'>;
type Value = LayerDefinition['intGridValues'][number];

/** What a game may call an IntGrid value: its name, its number or its group's name, each also after its layer's name. */
function namesOf(layer: LayerDefinition, { value, identifier, groupUid }: Value): string[] {
  const group = layer.intGridValuesGroups.find(({ uid }) => uid === groupUid)?.identifier;
  return [identifier, String(value), group].flatMap((name) => (name ? [name, `${layer.identifier}/${name}`] : []));
}

export class Project {
  readonly frames = new Map<string, Frame>();
  /** Each level's name as a map, by its `iid`. */
  readonly levelNames = new Map<string, string>();
  private cells = 0;

  constructor(
    readonly reader: Reader,
    private readonly name: string,
    private readonly given: MapDefinition,
    readonly definitions: Definitions,
  ) {
    const names = definitions.layers.flatMap((layer) => layer.intGridValues.flatMap((value) => namesOf(layer, value)));
    const unknown = [...(given.solid ?? []), ...(given.oneWay ?? [])].find((each) => !names.includes(String(each)));
    if (unknown !== undefined) throw this.fault(unknownName('IntGrid value', String(unknown), [...new Set(names)]));
  }

  get file(): string {
    return this.given.file;
  }

  get showsValues(): boolean | undefined {
    return this.given.showsValues;
  }

  fault(message: string): InputError {
    return new InputError(`${this.reader.pathOf(this.file)}: ${message}`);
  }

  countCells(count: number): void {
    if ((this.cells += count) > MAX_PROJECT_CELLS)
      throw this.fault(`all its levels together hold at most ${MAX_PROJECT_CELLS} cells.`);
  }

  noteSolidFault(message: string): void {
    this.reader.noteSolidFault(this.file, message);
  }

  note(message: string): void {
    this.reader.note(this.file, message);
  }

  /** Where the game lists none, a value is solid if it or its group is named like a wall, or it has no name and its layer is. */
  solidityOf(layer: LayerDefinition, value: Value): { solid: boolean; oneWay: boolean } {
    const names = namesOf(layer, value);
    const isAmong = (listed?: readonly (string | number)[]) => listed?.some((each) => names.includes(String(each)));
    const isWall = (name: string) => namesSolids(name) || /^walls?$/i.test(name);
    const oneWay = isAmong(this.given.oneWay) ?? /^one_?way$/i.test(value.identifier ?? '');
    const solid = isAmong(this.given.solid) ?? (names.some(isWall) || (!value.identifier && isWall(layer.identifier)));
    return { solid: solid || oneWay, oneWay };
  }

  /** A part of a tileset. LDtk's own icons are in no file, and give nothing. */
  async tile(uid: number, part: Part): Promise<Frame | undefined> {
    const tileset = this.definitions.tilesets.find((each) => each.uid === uid);
    if (tileset?.relPath) return this.image(tileset.identifier, tileset.relPath, part);
    this.note(`the tileset ${quote(tileset?.identifier ?? uid)} has no image file, so its tiles are not drawn.`);
    return undefined;
  }

  async image(stem: string, path: string, part: Part): Promise<Frame> {
    const { x, y, width, height, opacity, borders } = part;
    const name = `${this.name}/${stem} ${x},${y} ${width}×${height}${opacity === undefined ? '' : ` at ${opacity}`}${borders ? ` in ${borders}` : ''}`;
    if (this.frames.has(name)) return this.frames.get(name)!;
    const picture = await this.reader.pictureFor(this.file, path);
    if (!(width > 0 && height > 0)) throw this.fault(`a picture of ${quote(stem)} has no size.`);
    // The last tiles of a tileset may be cut short by its image.
    if (x >= picture.fileWidth || y >= picture.fileHeight)
      this.reader.faults.add(
        this.fault(`a tile lies outside ${picture.file}, which is ${picture.fileWidth}×${picture.fileHeight} px.`)
          .message,
      );
    return this.add(name, picture, {
      ...part,
      borders: checkBorders(borders, width, height, this.reader.pathOf(this.file)),
    });
  }

  /** A square of one colour, as LDtk shows an IntGrid's cell. */
  color(color: string): Frame {
    const [name, side] = [`${this.name}/${color}`, 8];
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><rect width="100%" height="100%" fill="${color}"/></svg>`;
    const picture = this.reader.addPicture(
      `colour ${color.slice(1)}.svg`,
      strToU8(svg) as Uint8Array<ArrayBuffer>,
      side,
      side,
    );
    return this.add(name, picture, { x: 0, y: 0, width: side, height: side });
  }

  private add(name: string, { isVector: _, ...picture }: Picture, part: Part): Frame {
    const frame = { ...picture, ...part, name, resolution: 1 };
    checkFrameCount(this.frames.set(name, frame).size, this.reader.pathOf(this.file));
    return frame;
  }
}
