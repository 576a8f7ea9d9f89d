import { checkKeys, checkNumber } from '../config/input-error.ts';
import { f32, i32, type Column, type Kind, type World } from '../sim/index.ts';
import { deposit, sample, steer, type DepositOptions, type SampleOptions, type SteerOptions } from './agents.ts';
import { Changes } from './changes.ts';
import { Stroke } from './layout.ts';
import { countMarks, writeAreas, writeDistances, type CellMarks } from './marks.ts';
import { Picture } from './picture.ts';
import { GridReader, type GridInRange } from './reader.ts';
import { Saving } from './saving.ts';
import { strokeShape, type GridShape } from './shapes.ts';
import type { Sheet } from './sheet.ts';

/** What `diffuse` takes. */
export interface DiffuseOptions {
  /** From 0 to 1. Each cell gains a quarter of this share of its difference to each of its four neighbours. */
  rate: number;
  /** The share that each cell then loses. Default 0. */
  decay?: number;
  /** Nothing flows into or out of a cell whose centre is in a tile with any solid part. */
  stopsAtWalls?: boolean;
}

function checkShare(name: string, share: number): number {
  if (share >= 0 && share <= 1) return share;
  throw new RangeError(`"${name}" is a share from 0 to 1, not ${share}.`);
}

/** One world's grid, which `world.use` gives. A whole number is rounded, and held within what its type can hold. */
export class Grid<Values extends Column = Column> extends GridReader<Values> {
  /** @internal */
  readonly changes = new Changes(this.sheet);
  /** @internal */
  readonly saving = new Saving(this.sheet, this.changes);
  /** @internal */
  readonly picture: Picture;
  /** @internal */
  inRange!: GridInRange<Values>;
  /** @internal The revision of each chunk whose costs the tile map has. */
  costed: number[] = [];
  /** @internal Rises with each call that writes. */
  writes = 0;

  /** @internal */
  constructor(
    sheet: Sheet<Values>,
    private readonly world: World,
  ) {
    super(sheet);
    this.picture = new Picture(sheet, this.changes, world);
  }

  /** All the cells, row by row, to read and write. Take it anew in each tick. That costs a pass over the grid, to find what has changed. */
  get values(): Values {
    this.changes.expose();
    return this.sheet.values;
  }

  /** Beyond a closed edge, it does nothing. */
  set(column: number, row: number, value: number): void {
    const place = this.placeOf(column, row);
    if (place >= 0)
      this.written.call('setCell', place % this.columns, Math.floor(place / this.columns), checkNumber('value', value));
  }

  /** Gives the cells in a shape, or all, one value. */
  fill(value: number, shape?: GridShape): void {
    strokeShape(this.written, Stroke.fill, checkNumber('value', value), shape);
  }

  /** Adds an amount to each cell in a shape, or to all. */
  stamp(amount: number, shape?: GridShape): void {
    strokeShape(this.written, Stroke.add, checkNumber('amount', amount), shape);
  }

  /** The sum of the cells in a shape, or of all. */
  sum(shape?: GridShape): number {
    return strokeShape(this.sheet, Stroke.sum, 0, shape);
  }

  /** How many cells are marked. */
  count(marks: CellMarks = {}): number {
    return countMarks(this.sheet, marks);
  }

  /** Spreads its values by one step, which keeps their sum. It needs the type `f32` or `f64`. */
  diffuse(options: DiffuseOptions): void {
    const { rate, decay = 0, stopsAtWalls = false } = options;
    const sheet = this.written;
    const { memory, scratch, bands, bandGrain } = sheet;
    checkKeys(options, ['rate', 'decay', 'stopsAtWalls']);
    if (sheet.definition.type.whole)
      throw new Error(
        `grid "${sheet.name}" holds whole numbers, whose rounding would lose some of what spreads. Give it the type f32.`,
      );
    const shares = [checkShare('rate', rate), 1 - checkShare('decay', decay)];
    const { address, columns, rows, cellWidth, cellHeight } = this.world.tiles.closedCells;
    memory.view(i32, scratch.address, 3).set([address, columns, rows]);
    memory.view(f32, scratch.address + 12, 2).set([cellWidth, cellHeight]);
    const [walls, lines] = [stopsAtWalls && columns > 0 ? scratch.address : 0, scratch.address + 64];
    sheet.run('copyBandEdges', bands, bands, walls, lines);
    sheet.run('diffuseBands', bands, bandGrain, walls, lines, ...shares);
    sheet.touchAll();
  }

  /** Each cell loses a share of its value. A whole number is rounded towards 0. */
  decay(share: number): void {
    this.written.run('scaleCells', this.columns * this.rows, 16_384, 1 - checkShare('decay', share));
    this.sheet.touchAll();
  }

  /** Gives each cell the pixels in a straight line to the nearest marked cell of a grid, which may be this one. With none, it is endless. */
  distanceTo(source: GridReader, marks: CellMarks = {}): void {
    writeDistances(this.written, source.sheet, marks);
  }

  /** Numbers the areas of a grid's marked cells from 1, and gives all other cells 0. Cells are joined by their sides. Returns how many there are. */
  areasOf(source: GridReader, marks: CellMarks = {}): number {
    return writeAreas(this.written, source.sheet, marks);
  }

  /** Each entity of a kind adds to the cell that it is in. */
  deposit<Columns>(kind: Kind<Columns>, options: DepositOptions<NoInfer<Columns>> = {}): void {
    deposit(this.written, this.world, kind as Kind, options as never);
  }

  /** Writes the value under each entity of a kind, or its slope, into its fields. Beyond a closed edge it is that of the edge. */
  sample<Columns>(kind: Kind<Columns>, options: SampleOptions<NoInfer<Columns>>): void {
    sample(this.sheet, this.world, kind as Kind, options as never);
  }

  /** Each entity of a kind feels ahead and to both sides, and turns up or down the slope. It sets their velocities, and `move` moves them. */
  steer<Columns>(kind: Kind<Columns>, options: SteerOptions<NoInfer<Columns>>): void {
    steer(this.sheet, this.world, kind as Kind, options as never);
  }

  /** Has every rule of `moveCells` run everywhere once more, as after a change of something else that it goes by. */
  wake(): void {
    this.written.awake.fill(0xff);
  }

  private get written(): Sheet {
    this.writes++;
    return this.sheet;
  }
}
