// Finds out what a game's spawn hooks do to a placed entity, by trying them with other random numbers.
import type { Amount } from '../config/amount.ts';
import type { Blueprint } from '../formats/scene.ts';
import type { Figure, HookEffects } from '../protocol/editing.ts';
import type { Pool } from '../sim/entities/pool.ts';
import { Random } from '../sim/basics/random.ts';
import type { Checkpoint, Simulation } from '../sim/simulation.ts';
import { figureOf } from './figure.ts';

type Outcome = HookEffects['pins'];

/** An outcome that comes one time in five is missed in this many trials once in 1,300. */
const TRIALS = 32;
/** The fields that show in a picture. */
const VISIBLE = ['sprite', 'x', 'y', 'size', 'radius', 'stretch', 'angle', 'tint', 'alpha', 'flipX', 'flipY'];

const valueOf = (pool: Pool, row: number, field: string) =>
  field === 'sprite' ? pool.showing(row) : (pool.valueAt(row, field) as number | string);

/** The fields that a scene could give as they are: no link, no path, and none that is the game's own. */
const writableIn = ({ kind }: Pool) =>
  Object.keys(kind.fields).filter(
    (field) => !['handle', 'path'].includes(kind.fields[field].name) && !kind.fields[field].notes?.hidden,
  );

/** The fields of a new entity that are not as its blueprint gave them. */
export function overwrittenIn({ config }: Simulation, pool: Pool, row: number, { sprite, values }: Blueprint): Outcome {
  const overwritten: Outcome = {};
  if (sprite !== undefined && sprite !== pool.showing(row)) overwritten.sprite = pool.showing(row);
  for (const field of writableIn(pool).filter((name) => Object.hasOwn(values, name))) {
    const given = pool.coders.has(field) ? values[field] : config.resolve(values[field] as Amount);
    const value = valueOf(pool, row, field);
    const stored = pool.kind.fields[field].whole ? Math.trunc(Number(given)) : Math.fround(Number(given));
    if (value !== given && value !== stored) overwritten[field] = value;
  }
  return overwritten;
}

/** Which fields a hook leaves to chance. It tries blueprints in a world of its own, once for each set of given fields. */
export class ChanceFinder {
  private readonly empty: Checkpoint;
  private readonly plans = new Map<string, { chance: string[]; pinned: string[] }>();

  constructor(private readonly simulation: Simulation) {
    this.empty = simulation.checkpoint();
  }

  /** For an entity of another world, which was just spawned from this blueprint. */
  of(blueprint: Blueprint, pool: Pool, row: number): Pick<HookEffects, 'chance' | 'pins'> {
    // Hooks often take a 0 to mean that nothing was given.
    const given = Object.entries(blueprint.values).map(([field, value]) => (value === 0 ? `${field}=0` : field));
    const key = `${blueprint.kind} ${blueprint.sprite} ${given}`;
    if (!this.plans.has(key)) this.plans.set(key, this.plan(blueprint));
    const { chance, pinned } = this.plans.get(key)!;
    return { chance, pins: Object.fromEntries(pinned.map((field) => [field, valueOf(pool, row, field)])) };
  }

  /** How an entity would look if its hook had these random numbers. */
  figureOf(blueprint: Blueprint, seed: number): Figure {
    return figureOf(this.simulation, ...this.spawnAlone(blueprint, seed));
  }

  /** Pins one field after another, if the hook leaves it as given and the picture then varies in fewer ways. */
  private plan(blueprint: Blueprint): { chance: string[]; pinned: string[] } {
    let outcomes = this.outcomesOf(blueprint);
    const chance = varyingIn(outcomes);
    const visibleIn = (some: Outcome[]) => varyingIn(some).filter((field) => VISIBLE.includes(field)).length;
    const pinned: string[] = [];
    // A field of the kind's own, such as a breed, may decide several of those that show.
    for (const field of chance.toSorted((a, b) => Number(VISIBLE.includes(a)) - Number(VISIBLE.includes(b)))) {
      const value = outcomes[0][field];
      const tried =
        field === 'sprite'
          ? { ...blueprint, sprite: String(value) }
          : { ...blueprint, values: { ...blueprint.values, [field]: value } };
      const next = this.outcomesOf(tried);
      if (next.some((outcome) => outcome[field] !== value) || visibleIn(next) >= visibleIn(outcomes)) continue;
      pinned.push(field);
      [blueprint, outcomes] = [tried, next];
    }
    return { chance, pinned };
  }

  private outcomesOf(blueprint: Blueprint): Outcome[] {
    return Array.from({ length: TRIALS }, (_, seed) => {
      const [pool, row] = this.spawnAlone(blueprint, seed);
      const fields = ['sprite', ...writableIn(pool)];
      return Object.fromEntries(fields.map((field) => [field, valueOf(pool, row, field)]));
    });
  }

  private spawnAlone(blueprint: Blueprint, seed: number): [Pool, row: number] {
    const { simulation } = this;
    simulation.restore(this.empty);
    simulation.context.random.restore(new Random(seed).checkpoint());
    return [simulation.world.entities.named(blueprint.kind), simulation.world.spawners.place(blueprint)];
  }
}

function varyingIn([first, ...others]: Outcome[]): string[] {
  return Object.keys(first).filter((field) => others.some((outcome) => !Object.is(outcome[field], first[field])));
}
