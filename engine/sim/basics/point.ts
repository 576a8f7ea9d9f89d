/** A point of the world. An entity will do. */
export interface Point {
  x: number;
  y: number;
}
