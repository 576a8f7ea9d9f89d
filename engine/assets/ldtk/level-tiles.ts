// An LDtk level's background, IntGrid and tiles, as tile layers.
import { quote } from '../../config/input-error.ts';
import type { ImportedMap } from '../../formats/imported-map.ts';
import { MAX_CELLS, MAX_SIDE, type Tile } from '../../formats/tiles.ts';
import { FLIPS, TILE_MASK } from '../../layouts/cells.ts';
import type { LayerDefinition, RawLayer, RawLevel } from './files.ts';
import type { Project } from './project.ts';

type MapLayer = ImportedMap['layers'][number];
/** What all that come from one of LDtk's layers have alike. */
export type Common = Pick<MapLayer, 'name' | 'within' | 'x' | 'y' | 'parallax' | 'tint' | 'alpha'>;

/** The most tiles that may lie on one another in a layer. Each height is a draw call. */
const MAX_STACK = 64;

export class LevelTiles {
  private readonly ids = new Map<string, number>();

  constructor(
    private readonly project: Project,
    private readonly level: RawLevel,
    private readonly map: ImportedMap,
  ) {}

  async addBackground(): Promise<void> {
    const { bgRelPath, __bgPos: place, bgPos, bgPivotX, bgPivotY, pxWid, pxHei } = this.level;
    if (!bgRelPath || !place) return;
    const [x, y, width, height] = place.cropRect;
    const { name } = await this.project.image(bgRelPath.replace(/.*[\\/]/, ''), bgRelPath, { x, y, width, height });
    const span = (start: number, size: number, pivot: number, length: number) => {
      if (!(size >= 1)) throw this.fault('its background has no size.');
      const first = ((((length - size) * pivot) % size) - size) % size;
      return bgPos === 'Repeat' ? [first, size, Math.ceil((length - first) / size)] : [start, size, 1];
    };
    const [left, cellWidth, columns] = span(place.topLeftPx[0], width * place.scale[0], bgPivotX, pxWid);
    const [top, cellHeight, rows] = span(place.topLeftPx[1], height * place.scale[1], bgPivotY, pxHei);
    const common = {
      name: 'background',
      within: ['background'],
      x: left,
      y: top,
      parallax: [1, 1, 0, 0],
      tint: 0xffffff,
      alpha: 1,
    } as const;
    this.addLayer(
      { ...common, within: [...common.within] },
      { cellWidth, cellHeight, columns, rows },
      false,
    ).cells.fill(this.idOf({ name, sprite: name }));
  }

  /** Its values are tiles that rules can read. Their colours show only in a level with no other picture, unless the game says otherwise. */
  addValues(layer: RawLayer, definition: LayerDefinition, common: Common): void {
    const { project, map } = this;
    const { __cWid: across, __cHei: down, __gridSize: size, intGridCsv: values } = layer;
    if (values.length !== across * down)
      throw this.fault(
        `layer ${quote(common.name)} has ${values.length} values, and its size calls for ${across * down}.`,
      );
    const hasPicture = (each: RawLayer) => each.visible && each.autoLayerTiles.length + each.gridTiles.length > 0;
    const isShown = project.showsValues ?? (!this.level.bgRelPath && !this.level.layerInstances.some(hasPicture));
    // A grid that is a multiple of the map's is cut down to that, so that it can be solid.
    const parts = size % map.cellWidth === 0 ? size / map.cellWidth : 0;
    const grid = parts > 0 ? this.ownGrid : { cellWidth: size, cellHeight: size, columns: across, rows: down };
    const { cells, columns, isAligned } = this.addLayer(
      { ...common, alpha: isShown ? common.alpha : 0 },
      grid,
      parts > 0,
    );
    const ids = new Map([[0, 0]]);
    for (const value of definition.intGridValues) {
      const { solid, oneWay } = project.solidityOf(definition, value);
      const name = `${common.name} ${value.identifier ?? value.value}`;
      ids.set(
        value.value,
        this.idOf({ name, sprite: project.color(value.color).name, solid, ...(oneWay && { oneWay }) }),
      );
      if (solid && !isAligned)
        project.noteSolidFault(
          `layer ${quote(common.name)} has an offset, parallax or a grid that is no multiple of the finest, so its solid values stop nothing. Align it, or leave them out of the map's "solid".`,
        );
    }
    for (let place = 0; place < cells.length; place++) {
      const [column, row] = [place % columns, Math.floor(place / columns)].map((line) =>
        Math.floor(line / (parts || 1)),
      );
      if (column < across) cells[place] = ids.get(values[row * across + column]) ?? 0;
    }
  }

  /** LDtk draws a list of tiles, anywhere. Each goes into the lowest layer that draws it after all that it covers. */
  async addTiles(layer: RawLayer, definition: LayerDefinition, common: Common): Promise<void> {
    const { project } = this;
    const { __cWid: columns, __cHei: rows, __gridSize: size, __tilesetDefUid: uid } = layer;
    const side = project.definitions.tilesets.find((each) => each.uid === uid)?.tileGridSize ?? size;
    const grid = { cellWidth: size, cellHeight: size, columns, rows };
    const isAligned = Object.entries(this.ownGrid).every(([key, value]) => grid[key as keyof typeof grid] === value);
    const stack: MapLayer[] = [];
    /** By cell: the tiles that reach into it. */
    const laid = new Map<number, { height: number; place: number; left: number; top: number }[]>();
    for (const { px, src, f: flips, a: alpha } of [...layer.autoLayerTiles, ...layer.gridTiles]) {
      const frame = await project.tile(uid ?? -1, {
        x: src[0],
        y: src[1],
        width: side,
        height: side,
        ...(alpha < 1 && { opacity: alpha }),
      });
      if (!frame) return;
      const [left, top] = [
        px[0] + (size - side) * definition.tilePivotX,
        px[1] + (size - side) * definition.tilePivotY,
      ];
      const lineOf = (at: number, lines: number) => Math.min(Math.max(Math.floor(at / size), 0), lines - 1);
      const [column, row] = [lineOf(px[0], columns), lineOf(px[1], rows)];
      const place = row * columns + column;
      const covered = [place];
      for (let y = lineOf(top, rows); y <= lineOf(top + side - 0.5, rows); y++)
        for (let x = lineOf(left, columns); x <= lineOf(left + side - 0.5, columns); x++) covered.push(y * columns + x);
      const height = covered
        .flatMap((cell) => laid.get(cell) ?? [])
        .filter(
          (other) => other.place === place || Math.max(Math.abs(other.left - left), Math.abs(other.top - top)) < side,
        )
        .reduce((most, other) => Math.max(most, other.height + Number(other.place >= place)), 0);
      if (height >= MAX_STACK)
        throw this.fault(`layer ${quote(common.name)} has more than ${MAX_STACK} tiles on one another.`);
      for (const cell of new Set(covered)) laid.set(cell, [...(laid.get(cell) ?? []), { height, place, left, top }]);
      while (stack.length <= height) {
        const name =
          stack.length === 0 && layer.__type !== 'IntGrid' ? common.name : `${common.name} ${stack.length + 1}`;
        stack.push(this.addLayer({ ...common, name, within: [name, ...common.within] }, grid, isAligned));
      }
      const overhang = [side - size, side - size, left - column * size, top + side - (row + 1) * size] as const;
      const isPlain = overhang.every((value) => value === 0);
      const tile = {
        name: `${frame.name.replace(/^[^/]*\//, '')}${isPlain ? '' : ` by ${overhang}`}`,
        sprite: frame.name,
        overhang,
      };
      stack[height].cells[place] = this.idOf(tile) | (flips & 1 ? FLIPS.x : 0) | (flips & 2 ? FLIPS.y : 0);
    }
  }

  private get ownGrid() {
    const { cellWidth, cellHeight, columns, rows } = this.map;
    return { cellWidth, cellHeight, columns, rows };
  }

  private fault(message: string) {
    return this.project.fault(`level ${quote(this.level.identifier)}: ${message}`);
  }

  private idOf(tile: Tile): number {
    const { ids, map } = this;
    if (!ids.has(tile.name)) ids.set(tile.name, map.palette.push(tile));
    if (ids.size > TILE_MASK) throw this.fault(`a map uses at most ${TILE_MASK} different tiles.`);
    return ids.get(tile.name)!;
  }

  private addLayer(common: Common, grid: LevelTiles['ownGrid'], isOnGrid: boolean): MapLayer {
    const { layers } = this.map;
    const count = grid.columns * grid.rows;
    if (
      Math.max(grid.columns, grid.rows) > MAX_SIDE ||
      layers.reduce((sum, { cells }) => sum + cells.length, count) > MAX_CELLS
    )
      throw this.fault(`a map holds at most ${MAX_SIDE} cells a side, and ${MAX_CELLS} in all its layers.`);
    this.project.countCells(count);
    const isAligned =
      isOnGrid && common.x === 0 && common.y === 0 && common.parallax[0] === 1 && common.parallax[1] === 1;
    layers.push({ ...common, ...grid, isAligned, cells: new Uint16Array(count) });
    return layers.at(-1)!;
  }
}
