// A terrain: which tile, flipped how, goes where it covers some of a cell's corners.
import { InputError, lookUp, quote, unknownName, withPlace } from '../config/input-error.ts';
import { scramble } from './hash.ts';
import type { Vocabulary } from './scene.ts';
import { FLIPS } from '../layouts/cells.ts';

/** A cell's corners are four bits, in this order. */
const CORNERS = ['nw', 'ne', 'sw', 'se'];
export const ALL_CORNERS = 15;

const { x, y, d } = FLIPS;
/** A tile is flipped as little as will do. */
const WAYS = [0, x, y, x | y, d, d | x, d | y, d | x | y];
const NEEDED = { 'one corner': 0b0001, 'two corners on one side': 0b0011, 'three corners': 0b0111 };

export interface Piece {
  tile: string;
  flips: number;
}

function flipCorners(corners: number, flips: number): number {
  let flipped = 0;
  for (let corner = 0; corner < 4; corner++) {
    const [across, down] = flips & d ? [corner >> 1, corner & 1] : [corner & 1, corner >> 1];
    if (corners & (1 << corner))
      flipped |= 1 << ((flips & x ? 1 - across : across) + 2 * (flips & y ? 1 - down : down));
  }
  return flipped;
}

function readCorners(text: string): number {
  const names = String(text)
    .split(/[\s,]+/)
    .filter(Boolean);
  const unknown = names.find((name) => !CORNERS.includes(name));
  if (unknown) throw new InputError(unknownName('corner', unknown, CORNERS));
  const corners = names.reduce((bits, name) => bits | (1 << CORNERS.indexOf(name)), 0);
  if (corners % ALL_CORNERS === 0)
    throw new InputError(`an edge covers one, two or three corners, not ${quote(text)}.`);
  return corners;
}

export class Terrain {
  /** It is painted on the corners of cells, and not on the cells. */
  readonly hasEdges: boolean;
  private readonly covered = new Map<string, number>();
  /** By the corners that they cover. */
  private readonly pieces: Piece[][] = [];

  /** Throws an InputError for one that can't be painted. */
  constructor(vocabulary: Pick<Vocabulary, 'tiles' | 'terrains'>, name: string) {
    const { tiles, edges = {}, mirrors } = lookUp('terrain', name, vocabulary.terrains);
    this.hasEdges = Object.keys(edges).length > 0;
    withPlace(
      () => `terrain ${quote(name)}`,
      () => {
        if (tiles.length === 0) throw new InputError('it needs at least one tile.');
        for (const [tile, corners] of Object.entries(edges)) this.covered.set(tile, readCorners(corners));
        for (const flips of WAYS)
          for (const [tile, corners] of this.covered) {
            const pieces = (this.pieces[flipCorners(corners, flips)] ??= []);
            if (pieces.every((piece) => piece.flips === flips)) pieces.push({ tile, flips });
          }
        for (const tile of tiles) this.covered.set(tile, ALL_CORNERS);
        for (const tile of this.covered.keys()) lookUp('tile', tile, vocabulary.tiles);
        for (const [shape, corners] of Object.entries(NEEDED))
          if (this.hasEdges && !this.pieces[corners])
            throw new InputError(`its edges need a tile that covers ${shape}.`);
      },
    );
    this.pieces[ALL_CORNERS] = tiles.flatMap((tile) => (mirrors ? [0, x] : [0]).map((flips) => ({ tile, flips })));
  }

  /** The corners that it covers in a cell with this tile. */
  cornersOf(piece?: Piece): number {
    return piece ? flipCorners(this.covered.get(piece.tile) ?? 0, piece.flips) : 0;
  }

  hasPieceFor(corners: number): boolean {
    return corners === 0 || this.pieces[corners] !== undefined;
  }

  /** The choice among several looks like chance, and follows from the place, so that a stroke comes out as it was shown. */
  pieceFor(corners: number, column: number, row: number): Piece | undefined {
    const pieces = this.pieces[corners];
    return pieces?.[pieces.length > 1 ? (scramble(scramble(row + 1) ^ column) >>> 0) % pieces.length : 0];
  }
}
