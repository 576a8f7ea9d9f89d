import { InputError, nearestName, quote } from '../../config/input-error.ts';
import type { Migration } from './migration.ts';

const SORTS = [
  'field',
  'kind',
  'variable',
  'config',
  'sprite',
  'tile',
  'layer',
  'timer',
  'feature',
  'sound',
  'state',
  'scene',
] as const;
export type Sort = (typeof SORTS)[number];

/** A migration in one form, whatever it is about. */
interface Step {
  sort: Sort;
  name: string;
  /** For a field: what its kind was called at the time. */
  kind?: string;
  renamed?: string;
  dropped?: boolean;
  convert?(value: unknown): unknown;
}

/** What became of something in a saved game. */
export interface Successor {
  name: string;
  /** For a field: what its kind is called now. */
  kind?: string;
  /** All the conversions of its value as one, if it has any. */
  convert?(value: unknown): unknown;
}

/** Follows names through the migrations that a game has gained since a save, and collects what does not fit. */
export class Renames {
  /** Each is a clause that names a thing and its fault. */
  readonly incompatibilities = new Set<string>();
  private readonly steps: Step[];

  constructor(migrations: readonly Migration[], alreadyApplied: number) {
    this.steps = migrations.map(stepOf).slice(alreadyApplied);
  }

  /** What a saved name stands for now. It gives nothing if that was dropped, or is not among the `valid` names, which is an incompatibility. */
  find(sort: Sort, name: string, valid: readonly string[], kind?: string): Successor | undefined {
    const successor = this.follow(sort, name, kind);
    if (!successor || valid.includes(successor.name)) return successor;
    const renamed = successor.name === name ? '' : `, renamed ${quote(successor.name)},`;
    const nearest = nearestName(successor.name, valid);
    this.incompatibilities.add(
      `${describe(sort, name, kind)}${renamed} is gone${nearest ? ` (there is a "${nearest}")` : ''}`,
    );
    return undefined;
  }

  /** The same for all the entries of a record, by their new names. Two that end up with one name are an incompatibility. */
  findAll<Value>(
    sort: Sort,
    saved: Iterable<readonly [string, Value]>,
    valid: readonly string[],
    kind?: string,
  ): Map<string, Successor & { savedName: string; value: Value }> {
    const found = new Map<string, Successor & { savedName: string; value: Value }>();
    for (const [savedName, value] of saved) {
      const successor = this.find(sort, savedName, valid, kind);
      const rival = successor && found.get(successor.name);
      if (rival)
        this.incompatibilities.add(
          `${describe(sort, savedName, kind)} and ${quote(rival.savedName)} both become ${quote(rival.name)}`,
        );
      else if (successor) found.set(successor.name, { ...successor, savedName, value });
    }
    return found;
  }

  /** What a saved name has become, whether or not the game has that. It gives nothing if that was dropped. */
  follow(sort: Sort, name: string, kind?: string, steps = this.steps): Successor | undefined {
    const successor: Successor = { name, kind };
    for (const step of steps) {
      const isItsKind = sort === 'field' && step.sort === 'kind' && step.name === successor.kind;
      if (!isItsKind && (step.sort !== sort || step.name !== successor.name || step.kind !== successor.kind)) continue;
      if (step.dropped) return undefined;
      if (isItsKind) successor.kind = step.renamed;
      else successor.name = step.renamed ?? successor.name;
      const [earlier, convert] = [successor.convert, step.convert];
      if (convert) successor.convert = (value) => convert(earlier ? earlier(value) : value);
    }
    return successor;
  }

  /** A conversion that names nothing would never run, and nobody would know. */
  checkConversions(exists: (sort: Sort, successor: Successor) => boolean): void {
    this.steps.forEach(({ sort, name, kind, convert }, index) => {
      const successor = convert && this.follow(sort, name, kind, this.steps.slice(index));
      if (successor && !exists(sort, successor))
        throw new InputError(`a migration converts ${describe(sort, name, kind)}, which the game does not have.`);
    });
  }
}

export function describe(sort: Sort, name: string, kind?: string): string {
  return `the ${sort === 'config' ? 'config value' : sort} ${quote(kind === undefined ? name : `${kind}.${name}`)}`;
}

function stepOf(migration: Migration, index: number): Step {
  const given = migration as Partial<Record<Sort, string>> & Pick<Step, 'renamed' | 'dropped' | 'convert'>;
  const { renamed, dropped, convert } = given;
  const sort = SORTS.find((each) => given[each] !== undefined);
  if (!sort || (renamed === undefined && !dropped && !convert))
    throw new InputError(
      `migration ${index + 1} must name a ${SORTS.join(', ')}, and say that it was "renamed" or "dropped", or how to "convert" it.`,
    );
  return { sort, name: given[sort]!, kind: sort === 'field' ? given.kind : undefined, renamed, dropped, convert };
}
