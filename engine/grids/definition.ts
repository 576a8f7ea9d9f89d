// What a game says of a grid, and the checks of that.
import { checkKeys, InputError, quote, unknownName } from '../config/input-error.ts';
import { MOST_COLORS } from '../formats/cells.ts';
import type { Amount, CellLayout, Column, FieldType, World } from '../sim/index.ts';
import { MOST_SIDE } from './layout.ts';

/** A colour or a config path, that with an opacity from 0 to 1, or `null` for none. */
export type GridColor = Amount | readonly [tint: Amount, alpha: Amount] | null;

/** How a grid is drawn. It has a `ramp` or a `palette`. */
export interface GridLook {
  /** It is drawn over this layer's tiles, and under its sprites. Default: the bottom layer. */
  layer?: string;
  /** Colours that are spread evenly from the value `from` to the value `to`. */
  ramp?: readonly GridColor[];
  /** Default: 0 and 1. */
  from?: Amount;
  to?: Amount;
  /** A colour for each whole value from 0, up to 256 of them. */
  palette?: readonly GridColor[];
  /** Whether it blends from cell to cell. Default: a ramp does. */
  smooth?: Amount;
  /** Default 1. At 0, nothing is sent or drawn. */
  alpha?: Amount;
  /** It is not drawn itself, and its colours multiply those of the layer's tiles. */
  tints?: boolean;
}

/** What `defineGrid` takes. */
export interface GridDefinition<Values extends Column = Column> {
  /** The type of its numbers, such as `f32` or `u8`. */
  type: FieldType<Values>;
  /** Up to 4,096 each. They are read as a scene starts. Default: as many as cover the tile map, or with none the world. */
  columns?: Amount;
  rows?: Amount;
  /** A cell's side in pixels. Default: what makes its `columns` cover that, or with none a tile's. */
  cell?: Amount;
  /** Default: `closed`, which nothing crosses. */
  edges?: 'closed' | 'wrap';
  /** What a rule and `get` find beyond a closed edge. Default 0. */
  outside?: number;
  draw?: GridLook;
  /** Ways take each value from 0.1 to 25 as the cost of the tile under it, from the next tick on. At 0, the tile's own counts. */
  isCost?: boolean;
}

const KEYS = ['type', 'columns', 'rows', 'cell', 'edges', 'outside', 'draw', 'isCost'];
const LOOK_KEYS = ['layer', 'ramp', 'from', 'to', 'palette', 'smooth', 'alpha', 'tints'];
const VALUE_TYPES = ['f32', 'f64', 'i32', 'u32', 'i16', 'u16', 'i8', 'u8'];

export const typeNumberOf = ({ name }: FieldType) => VALUE_TYPES.indexOf(name === 'oneOf' ? 'u8' : name);

export function checkDefinition(definition: GridDefinition): void {
  const { type, edges = 'closed', outside = 0, draw } = definition;
  checkKeys(definition, KEYS);
  if (!type?.array || typeNumberOf(type) < 0)
    throw new InputError(`it needs a "type" of numbers: ${VALUE_TYPES.join(', ')} or a oneOf.`);
  if (edges !== 'closed' && edges !== 'wrap')
    throw new InputError(unknownName('choice of "edges"', edges, ['closed', 'wrap']));
  if (!(outside >= type.min && outside <= type.max))
    throw new InputError(`a ${type.name} can't hold ${quote(outside)} as its "outside".`);
  if (!draw) return;
  checkKeys(draw, LOOK_KEYS);
  const colors = draw.ramp ?? draw.palette;
  if (!Array.isArray(colors) || (draw.ramp && draw.palette))
    throw new InputError('"draw" takes a list of colours as its "ramp" or its "palette".');
  if (colors.length < (draw.ramp ? 2 : 1) || colors.length > MOST_COLORS)
    throw new InputError(`a ramp has from 2 to ${MOST_COLORS} colours, and a palette from 1.`);
}

/** A grid's cells in a world whose scene is starting. */
export function layoutOf({ columns, rows, cell }: GridDefinition, world: World): CellLayout {
  const { tiles } = world;
  const hasMap = tiles.columns > 0;
  const [across, down, side] = [columns, rows, cell].map((amount) =>
    amount === undefined ? undefined : world.resolve(amount),
  );
  if (side === undefined && across === undefined && !hasMap)
    throw new InputError('this scene has no tiles for it to follow. Give it a "cell" or "columns".');
  const [width, height] = hasMap
    ? [tiles.columns * tiles.cellWidth, tiles.rows * tiles.cellHeight]
    : [world.width, world.height];
  const cellWidth = Math.fround(side ?? (across === undefined ? tiles.cellWidth : width / across));
  const cellHeight = side === undefined && across === undefined ? Math.fround(tiles.cellHeight) : cellWidth;
  if (!(cellWidth > 0 && cellWidth < Infinity))
    throw new InputError(`its cell must be more than 0 pixels, not ${cellWidth}.`);
  // A cell's size is rounded to a float, which must not add a line.
  const cover = (length: number, size: number) => Math.ceil(length / size - 1e-3);
  const layout = {
    columns: Math.round(across ?? cover(width, cellWidth)),
    rows: Math.round(down ?? cover(height, cellHeight)),
    cellWidth,
    cellHeight,
  };
  if (![layout.columns, layout.rows].every((lines) => lines >= 1 && lines <= MOST_SIDE))
    throw new InputError(`it has from 1 to ${MOST_SIDE} columns and rows, and not ${layout.columns} × ${layout.rows}.`);
  return layout;
}
