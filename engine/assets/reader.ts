import { imageMeta } from 'image-meta';
import { InputError } from '../config/input-error.ts';
import { checkFileSize, NotTextError, sourceOf, type SourceFile } from '../formats/source-file.ts';
import { isAseprite, isFont, refuseUnread } from './file-formats.ts';
import { MAX_IMAGE_SIDE } from './frames.ts';
import { checkFont, checkImage, SVG_NAMESPACE } from './soundness.ts';

/** Where files come from. They are named with forward slashes. */
export interface FileSource {
  /** What messages put before a file's name, such as `games/arena/`. */
  prefix: string;
  /** The file's own name, if there is one at this path. Accents may be spelled either way. */
  find(path: string): string | undefined;
  read(file: string): Promise<Uint8Array<ArrayBuffer>>;
}

/** An image file and its size. */
export interface Picture {
  file: string;
  fileWidth: number;
  fileHeight: number;
  isVector: boolean;
}

/** The image formats that every browser decodes. */
const IMAGE_TYPES = ['png', 'jpg', 'webp', 'svg', 'gif', 'bmp', 'avif', 'ico'];

/** Joins paths, and works out backslashes, `.` and `..`. */
export function joinPath(...paths: string[]): string {
  const names: string[] = [];
  for (const name of paths.join('/').split(/[\\/]/)) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name !== '.' && name !== '') names.push(name);
  }
  return names.join('/');
}

/** Reads art files and those that they name, each once, and gathers what is wrong with them. */
export class Reader {
  readonly bytes = new Map<string, Uint8Array<ArrayBuffer>>();
  /** What keeps the art from being used, and what of it is used otherwise than its tool shows it. */
  readonly faults = new Set<string>();
  readonly notes = new Set<string>();
  /** Those of the notes by which bodies would not stop where the map says. A build refuses them. */
  readonly solidFaults = new Set<string>();
  private readonly loading = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();
  private readonly pictures = new Map<string, Promise<Picture>>();

  constructor(private readonly source: FileSource) {}

  pathOf(file: string): string {
    return this.source.prefix + file;
  }

  note(file: string, message: string): void {
    this.notes.add(`${this.pathOf(file)}: ${message}`);
  }

  noteSolidFault(file: string, message: string): void {
    this.note(file, message);
    this.solidFaults.add(`${this.pathOf(file)}: ${message}`);
  }

  /** The file that another one names. Tools often write a folder of the artist's machine, so it may also lie beside that. */
  find(from: string, reference: string): string | undefined {
    const { source } = this;
    return (
      source.find(joinPath(from, '..', reference)) ??
      source.find(joinPath(from, '..', reference.split(/[\\/]/).at(-1)!))
    );
  }

  /** The same, and a fault if there is none. */
  locate(from: string, reference: string, what: string): string | undefined {
    const file = this.find(from, reference);
    if (file === undefined)
      this.faults.add(
        `${this.pathOf(from)}: the ${what} "${reference.length > 200 ? `…${reference.slice(-200)}` : reference}" is missing.`,
      );
    return file;
  }

  load(file: string): Promise<Uint8Array<ArrayBuffer>> {
    const loading =
      this.loading.get(file) ??
      this.source.read(file).then((bytes) => {
        checkFileSize(this.pathOf(file), bytes.length, bytes);
        this.bytes.set(file, bytes);
        return bytes;
      });
    this.loading.set(file, loading);
    return loading;
  }

  async text(file: string): Promise<SourceFile> {
    return sourceOf(this.pathOf(file), await this.load(file));
  }

  /** The text of an art file. If it is something else, the message says what, and that `wanted` was expected. */
  async artText(file: string, wanted: string): Promise<SourceFile> {
    const bytes = await this.load(file);
    refuseUnread(this.pathOf(file), bytes);
    return this.text(file).catch((error) => {
      const isImage =
        error instanceof NotTextError && (isAseprite(bytes) || IMAGE_TYPES.includes(measure(bytes).type ?? ''));
      throw isImage
        ? new InputError(`${this.pathOf(file)}: this is an image, and not ${wanted}. List it under \`images\`.`)
        : error;
    });
  }

  /** Takes an image that an importer has made. */
  addPicture(file: string, bytes: Uint8Array<ArrayBuffer>, fileWidth: number, fileHeight: number): Picture {
    this.bytes.set(file, bytes);
    return { file, fileWidth, fileHeight, isVector: false };
  }

  /** Takes an SVG from the game's code, where it may lack its namespace, as it may in a page. Returns its name. */
  addSvg(file: string, text: string): string {
    const whole = text.trim().replace(/<svg\b(?![^>]*\sxmlns\s*=)/, `<svg xmlns="${SVG_NAMESPACE}"`);
    const bytes = new TextEncoder().encode(whole);
    this.bytes.set(file, bytes);
    this.loading.set(file, Promise.resolve(bytes));
    return file;
  }

  /** Of an Aseprite file, it is the first frame, as in Tiled and LDtk. */
  picture(file: string): Promise<Picture> {
    if (!this.pictures.has(file)) this.pictures.set(file, this.readPicture(file));
    return this.pictures.get(file)!;
  }

  private async readPicture(file: string): Promise<Picture> {
    const bytes = await this.load(file);
    if (isAseprite(bytes)) {
      const { png, width, height } = (await import('./aseprite/sheet.ts')).sheetOf(this.pathOf(file), bytes, 1);
      return this.addPicture(`${file} (first frame).png`, png, width, height);
    }
    const { type = '', orientation = 1, ...stored } = measure(bytes);
    // From 5 on, EXIF's orientations lay a picture on its side, and browsers follow that.
    const [width, height] = orientation > 4 ? [stored.height, stored.width] : [stored.width, stored.height];
    if (!IMAGE_TYPES.includes(type)) refuseUnread(this.pathOf(file), bytes);
    if (!width || !height || !IMAGE_TYPES.includes(type))
      throw new InputError(
        `${this.pathOf(file)}: expected a PNG, JPEG or WebP, or an SVG with a width and height or a viewBox.`,
      );
    if (Math.max(width, height) > MAX_IMAGE_SIDE)
      throw new InputError(
        `${this.pathOf(file)}: it is ${width}×${height} px, and the most is ${MAX_IMAGE_SIDE} a side.`,
      );
    checkImage(this.pathOf(file), bytes, type);
    return { file, fileWidth: width, fileHeight: height, isVector: type === 'svg' };
  }

  async font(file: string): Promise<void> {
    const bytes = await this.load(file);
    if (isFont(bytes)) return checkFont(this.pathOf(file), bytes);
    refuseUnread(this.pathOf(file), bytes);
    throw new InputError(`${this.pathOf(file)}: expected a TTF, OTF, WOFF or WOFF2 font.`);
  }

  /** An image that a file names. If it is missing, that is a fault, and it stands as one of any size. */
  async pictureFor(from: string, reference: string): Promise<Picture> {
    const file = this.locate(from, reference, 'image');
    return file === undefined
      ? { file: '', fileWidth: MAX_IMAGE_SIDE, fileHeight: MAX_IMAGE_SIDE, isVector: false }
      : this.picture(file);
  }
}

function measure(bytes: Uint8Array): Partial<ReturnType<typeof imageMeta>> {
  try {
    return imageMeta(bytes);
  } catch {
    return {}; // the library's message does not name the file
  }
}
