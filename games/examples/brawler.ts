// A mage against a horde: walk with WASD, hold the mouse for a beam, and Space for a blast.
import {
  cos,
  defineDecals,
  defineGame,
  defineKind,
  defineScreen,
  defineSetup,
  directionActions,
  face,
  facing,
  hypot,
  integer,
  move,
  number,
  sin,
  TAU,
  type Tick,
} from 'emberfield/sim';

const DIRECTIONS = 8;
/** How far the left foot is ahead in each frame of a row. The first is for standing. */
const STEPS = [0, 5, 0, -5, 0];
const BEAM = { reach: 520, width: 10, every: 10 };
const BLAST = { radius: 230, cooldown: 1.5 };
const TOUCH = 14;

/** One who is seen from above and a little in front, in a cell of 32 pixels. */
function figure(way: number, frame: number): string {
  const [x, y] = [cos((way * TAU) / DIRECTIONS), sin((way * TAU) / DIRECTIONS)];
  const dot = (across: number, down: number, radius: number, fill: string) =>
    `<circle cx="${frame * 32 + 16 + across}" cy="${way * 32 + 16 + down}" r="${radius}" fill="${fill}"/>`;
  const sides = [-1, 1];
  const feet = sides.map((side) =>
    dot(
      side * (x * STEPS[frame] - y * 4),
      9 + side * (y * STEPS[frame] * 0.5 + x),
      3,
      '#555',
    ),
  );
  const eyes =
    y < -0.5
      ? []
      : sides.map((side) => dot(x * 4 - side * y * 2.5, -7 + y * 2, 1.4, '#000'));
  return [...feet, dot(0, 2, 7.5, '#bbb'), dot(x, -7, 6, '#fff'), ...eyes].join('');
}
const figures = Array.from({ length: DIRECTIONS }, (_, way) =>
  STEPS.map((_, frame) => figure(way, frame)).join(''),
);

const walker = {
  sprite: 'walker/0',
  layer: 'actors',
  body: { shape: 'circle', diameter: 0.55 },
  fields: { ...facing },
} as const;
const Mage = defineKind('mage', { ...walker, size: 44, defaults: { tint: '#6fd0ff' } });
const Ghoul = defineKind('ghoul', { ...walker, size: 32, defaults: { tint: '#a5d46a' } });
const walk = { sheet: 'walker', directions: DIRECTIONS, hasStanding: true } as const;

const Screen = defineScreen();
const Marks = defineDecals({
  blood: { layer: 'ground', most: 20_000 },
  beams: { layer: 'light', seconds: 0.25 },
});

const setup = defineSetup({
  config: {
    ghouls: integer(400, { min: 0, max: 20_000 }),
    speed: number(190, { min: 0, max: 500, unit: 'px/s' }),
    hitStop: number(0.1, { min: 0, max: 0.5, unit: 's' }),
    slowMotion: number(0.3, { min: 0.05, max: 1 }),
  },
  actions: {
    ...directionActions,
    beam: ['MouseLeft', 'Touch'],
    blast: ['Space', 'TouchA'],
  },
  variables: { slain: 0 },
  timers: ['blast'],
});
type GameTick = Tick<typeof setup>;

function slay({ world, random, variables }: GameTick, row: number): void {
  const ghoul = world.pool(Ghoul).at(row);
  const splat = {
    size: random.between(18, 40),
    angle: random.between(0, TAU),
    alpha: 0.55,
  };
  world.use(Marks).blood.add('splat', ghoul, splat);
  ghoul.destroy();
  variables.slain++;
}

function walkAndChase({ world, input, steering, config, random }: GameTick): void {
  const mage = world.pool(Mage).first()!;
  mage.vx = input.axis('left', 'right') * config.speed;
  mage.vy = input.axis('up', 'down') * config.speed;
  for (
    let missing = (config.ghouls - world.pool(Ghoul).count) / 60;
    missing > 0;
    missing--
  ) {
    const angle = random.between(0, TAU);
    world.pool(Ghoul).spawn(640 + cos(angle) * 760, 360 + sin(angle) * 480);
  }
  steering.seek(Ghoul, mage, { speed: 70, lag: 0.3 });
}

/** Left alone, the mage aims at the nearest. */
function beam(tick: GameTick): void {
  const { world, input, collisions } = tick;
  const mage = world.pool(Mage).first()!;
  const [nearest] = collisions.nearestFew(Ghoul, mage, {
    count: 1,
    reach: BEAM.reach / 2,
  }).rows;
  if (world.ticks % BEAM.every > 0 || (nearest === undefined && !input.down('beam')))
    return;
  const aim = input.down('beam') ? input.pointer : world.pool(Ghoul).at(nearest);
  const scale = BEAM.reach / (hypot(aim.x - mage.x, aim.y - mage.y) || 1);
  const end = {
    x: mage.x + (aim.x - mage.x) * scale,
    y: mage.y + (aim.y - mage.y) * scale,
  };
  world.use(Marks).beams.line(mage, end, { width: BEAM.width / 2, tint: 0x70c8ff });
  for (const { row } of collisions.rayAll(Ghoul, mage, end, { width: BEAM.width }))
    slay(tick, row);
}

function blast(tick: GameTick): void {
  const { world, input, collisions, effects, config } = tick;
  if (!input.pressed('blast') || world.timers.running('blast')) return;
  const mage = world.pool(Mage).first()!;
  world.timers.start('blast', BLAST.cooldown);
  for (const row of collisions.within(Ghoul, mage.x, mage.y, BLAST.radius).rows)
    slay(tick, row);
  world.use(Screen).shockwave(mage, { radius: BLAST.radius * 2, strength: 26 });
  world.use(Screen).flash({ brightness: 1.8, split: 10 });
  effects.hitStop(config.hitStop);
  effects.slowMotion(config.slowMotion, { seconds: 0.6 });
}

function jostle({ world, collisions }: GameTick): void {
  const mage = world.pool(Mage).first()!;
  collisions.separate(Ghoul);
  collisions.pushOut(Ghoul, Mage);
  world.pool(Mage).keepInside(world);
  if (collisions.within(Ghoul, mage.x, mage.y, TOUCH).count > 0)
    world.use(Screen).flash({ wash: 0.08, washTint: '#ff2020', vignette: 0.8 });
}

export default defineGame({
  name: 'brawler',
  ...setup,
  scene: {
    background: '#33302e',
    entities: [{ id: 'mage', kind: 'mage', x: 640, y: 360 }],
  },
  assets: {
    layers: { ground: {}, actors: { order: 'y' }, light: { blend: 'add' } },
    post: { vignette: 0.4 },
    images: {
      walker: {
        file: `<svg width="160" height="256">${figures.join('')}</svg>`,
        columns: STEPS.length,
        rows: DIRECTIONS,
      },
      splat:
        '<svg width="32" height="32" fill="#8c1a1a"><circle cx="15" cy="16" r="8"/><circle cx="23" cy="12" r="4"/><circle cx="7" cy="23" r="3"/><circle cx="28" cy="24" r="2"/></svg>',
    },
  },
  kinds: [Mage, Ghoul],
  features: [Screen, Marks],
  systems: [walkAndChase, move, jostle, beam, blast, face(Mage, walk), face(Ghoul, walk)],
  hud: ({ variables }) => `${variables.slain} slain · WASD, mouse and Space`,
});
