import { cos, float, mix, select, sin, uint, uniform, vec2 } from 'three/tsl';
import { Vector2, type Node } from 'three/webgpu';
import type { TileLayer } from '../formats/tiles.ts';
import { bricksIn } from '../formats/tiling.ts';
import { FLIPS } from '../layouts/cells.ts';
import type { Sight } from '../protocol/view.ts';
import { asFloat, asHalves } from './record-nodes.ts';
import { strideFor, TileShader } from './tile-shader.ts';

const pair = () => uniform(new Vector2());

/** One layer of isometric, staggered or hexagonal tiles: a quad for each cell in view, line by line from the top of the picture. */
export class BrickShader extends TileShader {
  /** As `bricksIn` gives them. */
  private readonly steps = { first: pair(), along: pair(), down: pair(), second: pair() };
  private readonly pitch = pair();
  private readonly shift = uniform(0);
  private readonly cellCounts = pair();
  private readonly times = uniform(1);
  /** Whether pictures are fitted to the cell's width, and whether a diagonal flip only mirrors them: 1 or 0, as in `pictureOfTile`. */
  private readonly fits = uniform(0);
  private readonly onlyMirrors = uniform(0);
  /** The angle for each of a tile's sixths, which lie where its turned offset would. */
  readonly sixth = uniform(0);

  override aim(layer: TileLayer, sight: Sight, pixel: number, reach: number) {
    const { columns, rows } = layer;
    const tiling = layer.tiling!;
    const stride = strideFor(Math.min(tiling.width, tiling.height), pixel);
    const [x, y] = [sight.x - layer.x, sight.y - layer.y];
    const [right, down] = [sight.width, sight.height].map((side) => side / 2 + reach * stride);
    const area = { left: x - right, top: y - down, right: x + right, bottom: y + down };
    const bricks = bricksIn({ tiling, columns, rows }, area, stride);
    for (const [name, { value }] of Object.entries(this.steps))
      value.fromArray(bricks[name as keyof typeof this.steps]);
    this.pitch.value.set(bricks.stepX, bricks.stepY);
    this.cellCounts.value.set(columns, rows);
    this.size.value.set(tiling.width, tiling.height);
    [this.columns.value, this.across.value, this.shift.value, this.times.value] = [
      columns,
      bricks.across,
      bricks.shift,
      stride,
    ];
    this.fits.value = Number(tiling.fitsPictures ?? 0);
    this.onlyMirrors.value = Number(tiling.isIsometric ?? 0) * this.fits.value;
    const { x: originX, y: originY } = this.origin.value.set(layer.x + bricks.corner.x, layer.y + bricks.corner.y);
    return { first: 0, count: bricks.across * bricks.pairs * 2, originX, originY };
  }

  override vertex(quad: Node<'uint'>, corner: Node<'vec2'>): Node<'vec2'> {
    const { size, steps } = this;
    const line = quad.div(this.across).toVar();
    const [at, half] = [float(quad.sub(line.mul(this.across))).toVar(), float(line.bitAnd(1)).toVar()];
    const spot = steps.first
      .add(steps.along.mul(at))
      .add(steps.down.mul(float(line.shiftRight(1))))
      .add(steps.second.mul(half))
      .toVar();
    const held = spot.clamp(vec2(0), this.cellCounts.sub(1)).toVar();
    const { cell, tile, frame } = this.read(uint(held.y).mul(this.columns).add(uint(held.x)).toVar());
    const mirrored = cell.bitAnd(FLIPS.d).mul(FLIPS.x / FLIPS.d);
    const flips = select(this.onlyMirrors.greaterThan(0), mirrored, cell).toVar();
    const extra = mix(asHalves(tile.y), vec2(0, size.x.mul(asFloat(frame.w)).sub(size.y)), this.fits).toVar();
    const arm = corner.mul(size.add(extra)).mul(0.5).toVar();
    const angle = asHalves(tile.w).x.mul(this.sixth).toVar();
    const turned = vec2(cos(angle), sin(angle))
      .mul(arm.x)
      .add(vec2(sin(angle).negate(), cos(angle)).mul(arm.y));
    const inCell = corner
      .mul(0.5)
      .add(0.5)
      .mul(size)
      .add(this.pictureAt(corner, flips, tile, frame, extra));
    const place = inCell
      .add(select(angle.equal(0), vec2(0), turned.sub(arm)))
      .mul(this.times)
      .add(vec2(at.mul(this.pitch.x).add(half.mul(this.shift)), float(line).mul(this.pitch.y).mul(0.5)))
      .toVar();
    const { x, y } = place.add(this.origin).toVar();
    const { upright } = this.uniforms;
    this.point.assign(select(upright.greaterThan(0), vec2(x, x.negate()).div(upright.max(1e-6)).add(y), vec2(x, y)));
    return mix(
      vec2(0),
      place,
      float(tile.x)
        .min(1)
        .mul(float(held.sub(spot).length().equal(0))),
    );
  }
}
