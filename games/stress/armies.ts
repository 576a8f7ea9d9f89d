import { cos, sin, TAU } from 'emberfield/sim';
import { Soldier, type StressTick } from './setup.ts';

const TEAM_COLORS = [0xff6b4a, 0x6ec8ff];
/** The pixels from one soldier to the next where they stand together, and between two armies that are apart. */
const [SPACING, GAP] = [12, 2000];
const SQUADS_A_SIDE = 20;

/** Puts both sides on the field. They stand as densely whatever their number. */
export function muster({ world, config, random }: StressTick): void {
  const { soldiers: count, shape } = config.armies;
  const side = Math.sqrt(count / 2) * SPACING;
  const squadRadius = side / Math.sqrt(SQUADS_A_SIDE * Math.PI);
  world.width = { apart: side * 2 + GAP, front: side * 2, squads: side * 5, mixed: side * Math.SQRT2 }[shape];
  world.height = shape === 'squads' || shape === 'mixed' ? world.width : side;
  world.camera.zoom = Math.min(world.camera.width / world.width, world.camera.height / world.height);
  const squads = Array.from({ length: SQUADS_A_SIDE * 2 }, () => ({
    x: random.between(squadRadius, world.width - squadRadius),
    y: random.between(squadRadius, world.height - squadRadius),
  }));

  const soldiers = world.pool(Soldier);
  const { team, tint } = soldiers.columns;
  for (let made = 0; made < count; made++) {
    const [across, down, own] = [random.next(), random.next(), made % 2];
    const [squad, reach] = [squads[made % squads.length], Math.sqrt(down) * squadRadius];
    const row =
      shape === 'squads'
        ? soldiers.spawn(squad.x + cos(across * TAU) * reach, squad.y + sin(across * TAU) * reach)
        : soldiers.spawn(
            shape === 'mixed' ? across * world.width : across * side + own * (world.width - side),
            down * world.height,
          );
    team[row] = own;
    tint[row] = TEAM_COLORS[own];
  }
}

/** Each soldier finds its nearest enemy, and walks up to it. */
export function advance({ config, collisions, steering }: StressTick): void {
  if (config.work !== 'armies') return;
  const { reach, speed } = config.armies;
  collisions.nearestEach(Soldier, Soldier, { into: 'target', team: 'team', reach });
  steering.chase(Soldier, { target: 'target', range: SPACING, speed });
}
