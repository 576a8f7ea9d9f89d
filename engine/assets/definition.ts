import type { Amount } from '../config/amount.ts';
import type { EmitterDefinition, LayerDefinition, PostDefinition, TextDefinition } from '../formats/look.ts';
import type { TerrainDefinition, TileDefinition } from '../formats/tiles.ts';

/** An image file, or a sheet of equal cells whose frames are named `name/0`, `name/1`, … row by row. */
export interface ImageDefinition {
  /** A PNG, JPEG, WebP, SVG or Aseprite file, relative to the game's folder, or the text of an SVG. */
  file: string;
  columns?: number;
  rows?: number;
  /** Pixels around all the cells, and between two. */
  margin?: number;
  spacing?: number;
  /** The point that stands on an entity's position, as shares of a frame's width and height. Default: its centre. */
  pivot?: readonly [number, number];
  /** Makes each frame a 9-patch: so many pixels at its left, top, right and bottom keep their size when it is stretched. */
  borders?: readonly [number, number, number, number];
  /** Atlas pixels for each pixel of an SVG's own size. Default 2, which stays sharp on dense screens; 1 for pixel art. */
  resolution?: number;
}

/** An LDtk project, and which of its IntGrid values stop bodies: by name, number or group, or any of those as `Layer/value`. */
export interface MapDefinition {
  file: string;
  /** Default: those named like `solid`, `wall` or `collision`. */
  solid?: readonly (string | number)[];
  /** They stop only what comes down on them. Default: those named `one_way`. */
  oneWay?: readonly (string | number)[];
  /** Whether the colours of an IntGrid's values are drawn. Default: only in a level with no other picture. */
  showsValues?: boolean;
}

/** Frames shown one after another, in world time. A kind or `show` names it like any sprite. */
export interface AnimationDefinition {
  /** A sheet's name, for all its frames, or a list of frames. */
  frames: string | readonly string[];
  /** The first and last of those to use, counted from 0. */
  from?: number;
  to?: number;
  /** Milliseconds for every frame, or for each. Default 100. */
  ms?: number | readonly number[];
  /** Stretches one cycle to last this long. Unlike `ms`, it may name a config path. */
  seconds?: Amount;
  /** Default `loop`. After `once`, the last frame stays. */
  mode?: 'loop' | 'once' | 'ping-pong';
}

/** One part of a synthesised sound: a tone that may slide, or a tune. */
export interface Voice {
  wave: 'sine' | 'triangle' | 'square' | 'sawtooth' | 'noise';
  /** The pitch in Hz, or a tune such as `C4 Eb4 - . G4`, where `-` holds a note and `.` rests. For noise, the middle of its band. */
  pitch: number | string;
  /** What the pitch is multiplied by at the end of each note. */
  slide?: number;
  /** The length of the tone, or of each step of the tune. */
  seconds: number;
  /** Seconds to reach full volume. It then dies away. */
  attack?: number;
  /** Seconds before it starts. */
  delay?: number;
  /** Default 1. */
  volume?: number;
  /** Takes out what is above this many Hz, which softens a square or a sawtooth. */
  lowpass?: number;
}

/** A sound or a piece of music: a file, the first of several files that the browser can decode, or voices that sound together. */
export type SoundDefinition = ({ file: string | readonly string[] } | { voices: readonly Voice[] }) & {
  /** Default 1. */
  volume?: number;
};

/** A game's art, sounds, layers and emitters, as plain data that both threads read. */
export interface Assets {
  images?: Record<string, string | ImageDefinition>;
  /** Aseprite's own files, JSON from it or TexturePacker, XML atlases, and libGDX's. Their frames, animations and slices are named `key/name`. */
  atlases?: Record<string, string>;
  /** Tiled maps and LDtk projects, for a scene to name as its `map`. An LDtk level is named `key/Level`. */
  maps?: Record<string, string | MapDefinition>;
  /** Normal maps, by which lights shade pictures. Each key is one of the `images`, or an image file that frames are cut from. Its value is a file or an SVG of the same size, with green pointing up. */
  normals?: Record<string, string>;
  animations?: Record<string, AnimationDefinition>;
  /** Keeps the images' pixels square and crisp at any scale. */
  pixelArt?: boolean;
  sounds?: Record<string, SoundDefinition>;
  /** The layers, bottom first. Default: one layer, `main`. */
  layers?: Record<string, LayerDefinition>;
  emitters?: Record<string, EmitterDefinition>;
  /** What a scene's tile layers are painted with. */
  tiles?: Record<string, TileDefinition>;
  /** Brushes for the editor that paint with several of those. */
  terrains?: Record<string, TerrainDefinition>;
  /** Sorts of text in the world. */
  texts?: Record<string, TextDefinition>;
  /** For that text: a TTF, OTF, WOFF or WOFF2 file, and a CSS font family for what that lacks. Default: a bold monospace. */
  font?: { file?: string; family?: string };
  post?: PostDefinition;
}
