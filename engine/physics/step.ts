// One step of a world's physics: waking, finding contacts, solving, writing back, and falling asleep.
import { clamp, f64, i32, type Profile } from '../sim/index.ts';
import { bodyFault, jointFault, splitEntry } from './faults.ts';
import { holdWhatIsThere } from './joints.ts';
import { BodyType, ImpactValue, PlanWord } from './layout.ts';
import { tableOf, writePlan } from './tables.ts';
import { mostContactsOf, mostImpactsOf, type Workspace } from './workspace.ts';

/** What has happened between two steps that wakes sleepers. It is state. */
export interface Disturbances {
  /** The handles or keys of bodies whose islands wake. */
  bodies: Set<number>;
  /** The cells of the map that have changed, row by row. */
  cells: Set<number>;
}

/** The ticks between two searches for islands. Falling asleep rebuilds the sleepers' index, so the period grows with their number. */
const [LEAST_PERIOD, MOST_PERIOD, SLEEPERS_TO_TICK] = [15, 120, 1000];
/** The grains of jobs over rows, over bodies and over joints. */
const [ROWS, BODIES, JOINTS] = [8192, 512, 512];

export class Stepper {
  /** Whether the sleepers' index has all who sleep. */
  isIndexed = false;
  /** While it is false, joints need not look for sleepers. No result depends on it. */
  private mayHaveSleepers = true;

  constructor(private readonly space: Workspace) {}

  /** Returns the impacts, as `ImpactValue` lays them out. */
  step(disturbances: Disturbances, profile: Profile): Float64Array {
    const { space } = this;
    const substeps = writePlan(space);
    profile.span('wake', () => this.readAwake(disturbances));
    const blocks = profile.span('sort', () => this.sort());
    profile.span('contacts', () => space.run('prepareBlocks', blocks, 1));
    profile.span('solve', () => {
      for (let substep = 0; substep < substeps; substep++) {
        space.call('pushSeams', Number(substep === 0));
        space.run('solveBlocks', blocks, 1, substep);
        space.call('relaxSeams');
      }
    });
    return profile.span('finish', () => this.finish(blocks));
  }

  /** Fastens new joints, and throws if any joint or body is faulty. It moves nothing. */
  check(): void {
    writePlan(this.space);
    this.findJoints();
    this.read(this.space.call('listBodies'));
  }

  /** Finds the contacts of the bodies that are awake, for the editor, and returns whether it could. It changes no state. */
  survey(): boolean {
    const { space } = this;
    writePlan(space);
    if (space.run('readBodies', space.call('listBodies'), BODIES) > 0) return false;
    space.words[PlanWord.jointCount] = 0;
    space.run('surveyBlocks', this.sort(), 1);
    return true;
  }

  private sort(): number {
    const { space } = this;
    const { words } = space;
    const blocks = space.call('sortBodies');
    space.run('placeBodies', words[PlanWord.awake] + words[PlanWord.scenery], BODIES);
    space.call('linkJoints');
    return blocks;
  }

  /** Wakes what was disturbed or is touched, and reads all that is then awake. */
  private readAwake({ bodies, cells }: Disturbances): void {
    const { space } = this;
    const { words, world } = space;
    let disturbed = this.forKinds('findChanged');
    for (const handle of bodies) disturbed += space.call('disturbHandle', handle);
    if (disturbed > 0) space.call('findUnsupported');
    if (disturbed > 0) this.forKinds('wakeIslands');
    this.indexSleepers();
    disturbed = this.findJoints();
    const { columns, cellWidth: width, cellHeight: height } = world.tiles;
    for (const cell of cells) {
      const { x, y } = world.tiles.centreOf({ column: cell % columns, row: Math.floor(cell / columns) });
      disturbed += space.run('disturbBox', 1, 1, x - width, y - height, x + width, y + height);
    }
    bodies.clear();
    cells.clear();
    if (disturbed > 0) this.forKinds('wakeIslands');
    const listed = this.readListed();
    if (words[PlanWord.sleepers] === 0 || space.run('findTouched', listed, BODIES) === 0) return;
    this.forKinds('wakeIslands');
    this.readListed();
  }

  private readListed(): number {
    const { space } = this;
    const { words, world, settings } = space;
    const listed = space.call('listBodies');
    words[PlanWord.sleepers] = settings.bodies.reduce((sum, { kind }) => sum + world.pool(kind).alive, 0) - listed;
    this.mayHaveSleepers = words[PlanWord.sleepers] > 0;
    this.read(listed);
    return listed;
  }

  private read(listed: number): void {
    const { space } = this;
    if (space.run('readBodies', listed, BODIES) > 0) throw bodyFault(space, space.call('firstFaulty'));
  }

  private indexSleepers(): void {
    const { space } = this;
    if (this.isIndexed) return void space.call('openSleepers');
    const count = space.call('listSleepers');
    space.run('readBodies', count, BODIES);
    space.call('indexSleepers', count);
    this.isIndexed = this.mayHaveSleepers = true;
  }

  /** Destroys the joints whose bodies are gone, and returns how many sleepers the rest have disturbed. */
  private findJoints(): number {
    const find = () => this.space.call('findJoints', Number(this.mayHaveSleepers));
    let disturbed = find();
    // A search stops at a joint that is faulty, or that names no body yet.
    if (disturbed < 0) {
      holdWhatIsThere(this.space);
      if (find() < 0) throw jointFault(this.space, this.doomed[0]);
      disturbed = 1; // the first search may have disturbed some before it stopped
    }
    this.destroyDoomed();
    return disturbed;
  }

  private get doomed(): Int32Array {
    const { memory, words } = this.space;
    return memory.view(i32, words[PlanWord.doomed], words[PlanWord.doomedCount]);
  }

  private destroyDoomed(): void {
    const { world, settings } = this.space;
    for (const [number, row] of Array.from(this.doomed, splitEntry))
      world.pool(settings.joints[number].kind).destroy(row);
  }

  private forKinds(kernel: string): number {
    const { space } = this;
    const rowsOf = (number: number) => space.world.pool(space.settings.bodies[number].kind).count;
    return space.settings.bodies.reduce(
      (sum, _, number) => sum + space.run(kernel, rowsOf(number), ROWS, tableOf(space, number)),
      0,
    );
  }

  private finish(blocks: number): Float64Array {
    const { space } = this;
    const { words, world, settings, memory } = space;
    words[PlanWord.mostImpacts] = mostImpactsOf(words[PlanWord.awake]);
    const impacts = memory.view(f64, words[PlanWord.impacts], space.call('resolveHits') * ImpactValue.length).slice();
    space.call('planKept');
    space.run('keepContacts', blocks, 1);
    const still = space.run('finishBodies', words[PlanWord.awake], BODIES);
    space.run('finishScenery', words[PlanWord.scenery], BODIES * 8);
    if (space.run('finishJoints', words[PlanWord.jointCount], JOINTS) > 0 && space.call('listBroken') > 0)
      this.destroyDoomed();
    const period = clamp(Math.floor(words[PlanWord.sleepers] / SLEEPERS_TO_TICK), LEAST_PERIOD, MOST_PERIOD);
    if (still > 0 && world.ticks % period === 0) {
      const weight = settings.bodies.reduce((sum, sort) => sum + world.pool(sort.kind).alive * sort.weight, 0);
      if (space.call('sleepIslands', mostContactsOf(weight)) > 0) this.isIndexed = false;
    }
    for (const { kind, type } of settings.bodies) if (type !== BodyType.fixed) world.pool(kind).moved();
    for (const { kind } of settings.joints) world.pool(kind).moved();
    return impacts;
  }
}
