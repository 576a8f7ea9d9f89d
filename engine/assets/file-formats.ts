// Tells files apart by their first bytes or their names, and says what to do with those that are not read.
import { InputError } from '../config/input-error.ts';

/** As Latin-1, so that one pattern serves for text and for magic numbers. */
export const headOf = (bytes: Uint8Array) => String.fromCharCode(...bytes.subarray(0, 1024));

export const isAseprite = (bytes: Uint8Array) => bytes[4] === 0xe0 && bytes[5] === 0xa5 && bytes[13] === 0;
export const isLdtk = (file: string, bytes: Uint8Array) =>
  /\.ldtk$/i.test(file) ||
  /"LDtk Project JSON"|"(jsonVersion|appBuildId|worldLayout|layerInstances|intGridValues)"\s*:/.test(headOf(bytes));
export const isFont = (bytes: Uint8Array) => /^(wOF[F2]|OTTO\0|true\0|\0.\0\0\0)/.test(headOf(bytes));

export const isSound = (file: string) => /\.(mp3|ogg|oga|opus|wav|flac|m4a|aac|weba)$/i.test(file);

const [AS_PNG, AS_ATLAS, AS_MAP] = [
  'Export it as PNG.',
  'Export it as JSON (Hash).',
  'Make the level in Tiled or LDtk, or export it as TMX.',
];

/** A pattern of the first bytes or, if it ends in `$`, of the name. Then what that is, and what to do. */
const UNREAD: [RegExp, string, string][] = [
  [/^8BPS/, 'a Photoshop file', AS_PNG],
  [/^gimp xcf/, 'a GIMP file', AS_PNG],
  [/^(II\*\0|MM\0\*)/, 'a TIFF image', AS_PNG],
  [/^....ftyp(hei[cx]|mif1)/s, 'a HEIC image', AS_PNG],
  [/^(DDS \||«KTX|PVR[^ -~]|CCZ!|sB.\0|PKM \d0)/, 'a compressed GPU texture', AS_PNG],
  [/^qoif|^ÿ\n|^\0{3}.JXL |^v\/1[^ -~]/s, 'a QOI, JPEG XL or OpenEXR image', AS_PNG],
  [/\.blend$/i, 'a Blender file', 'Render it to PNG.'],
  [/^%PDF/, 'a PDF or Illustrator file', 'Export it as SVG or PNG.'],
  [/\.tga$/i, 'a Targa image', AS_PNG],
  [/\.(kra|ora)$/i, 'a Krita or OpenRaster file', AS_PNG],
  [/\.(afdesign|afphoto|clip|procreate|pdn)$/i, "a painting program's own file", AS_PNG],
  [/\.(pyxel|piskel|pxo)$/i, 'a Pyxel Edit, Piskel or Pixelorama file', 'Export a PNG sprite sheet.'],
  [/\.(tps|ftpp)$/i, "a texture packer's project", 'Publish it as JSON (Hash), and name that file.'],
  [/<plist\b|^bplist/, 'a cocos2d or SpriteKit atlas', AS_ATLAS],
  [/<TextureAtlas\b[^]*<sprite\b/, "TexturePacker's generic XML", AS_ATLAS],
  [
    /^(ï»¿)?info face=|<font>\s*<info\b/,
    'a bitmap font',
    'Give `font.file` the TTF, OTF or WOFF that it was made from.',
  ],
  [/\.(skel|spine|scml|scon)$/i, 'a skeletal animation', 'Export its frames as PNG, and pack those.'],
  [/^\W*"skeleton"\s*:/, "Spine's skeleton", 'Export its frames as PNG, and pack those.'],
  [/^\W*"ogmoVersion"/, 'an Ogmo Editor file', AS_MAP],
  [/^\[gd_(scene|resource)/, 'a Godot scene or resource', AS_MAP],
  [/\.(oel|oep|ogmo)$/i, 'an Ogmo Editor file', AS_MAP],
  [/\.(world|tiled-project|tiled-session)$/i, "Tiled's list of maps or settings", 'Name each of its maps instead.'],
  [/\.ldtkl$/i, 'one level of an LDtk project', 'Name the .ldtk file instead.'],
  [/^(ï»¿)?return \{\s+version = /, "Tiled's Lua export", 'Name the .tmx or .tmj file instead.'],
  [/^PK[^ -~]{2}/, 'a ZIP archive', 'Unpack it, and name the file in it.'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Run `git lfs pull` to get the file itself.'],
];

/** Throws if a file is of a format that people use and the engine does not read. */
export function refuseUnread(path: string, bytes: Uint8Array): void {
  const head = headOf(bytes);
  const [, what, advice] = UNREAD.find(([sign]) => sign.test(sign.source.endsWith('$') ? path : head)) ?? [];
  if (what) throw new InputError(`${path}: this is ${what}, which can't be used as it is. ${advice}`);
}
