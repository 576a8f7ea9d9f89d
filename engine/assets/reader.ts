import { imageMeta } from 'image-meta';
import { InputError } from '../config/input-error.ts';
import { checkFileSize, sourceOf, type SourceFile } from '../formats/source-file.ts';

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

const MAX_IMAGE_SIDE = 16_384;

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
  private readonly loading = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();

  constructor(private readonly source: FileSource) {}

  pathOf(file: string): string {
    return this.source.prefix + file;
  }

  note(file: string, message: string): void {
    this.notes.add(`${this.pathOf(file)}: ${message}`);
  }

  /** The file that another one names. Tools often write a folder of the artist's machine, so it may also lie beside that. */
  locate(from: string, reference: string, what: string): string | undefined {
    const { source } = this;
    const file =
      source.find(joinPath(from, '..', reference)) ??
      source.find(joinPath(from, '..', reference.split(/[\\/]/).at(-1)!));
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

  async picture(file: string): Promise<Picture> {
    const { type, width, height } = measure(await this.load(file));
    if (!width || !height)
      throw new InputError(
        `${this.pathOf(file)}: expected a PNG, JPEG or WebP, or an SVG with a width and height or a viewBox.`,
      );
    if (Math.max(width, height) > MAX_IMAGE_SIDE)
      throw new InputError(
        `${this.pathOf(file)}: it is ${width}×${height} px, and the most is ${MAX_IMAGE_SIDE} a side.`,
      );
    return { file, fileWidth: width, fileHeight: height, isVector: type === 'svg' };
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
