// Runs a scene's own entities with nothing but the features that can bring them to rest.
import type { GameFiles } from '../assets/game-files.ts';
import type { ConfigValues } from '../config/values.ts';
import type { Start } from '../formats/events.ts';
import type { Settled } from '../protocol/editing.ts';
import type { Game } from '../sim/game/game.ts';
import type { Tick } from '../sim/game/tick.ts';
import type { Simulation } from '../sim/simulation.ts';
import { withOnly } from './preview.ts';
import { Runner } from './runner.ts';

const MOST_SECONDS = 20;
const TICKS_AT_ONCE = 10;
const POSE = ['x', 'y', 'angle', 'size', 'stretch'];

export class Settling {
  private readonly simulation: Simulation;
  private readonly fields: string[];
  /** By handle, each placed entity's id and its fields at the start. */
  private readonly placed = new Map<number, { id: string; before: Record<string, number> }>();
  private rests = false;

  constructor(game: Game, files: GameFiles, start: Pick<Start, 'scene' | 'seed'>, overrides: ConfigValues) {
    const handlers = game.features.filter(({ handling }) => handling);
    const settle = (tick: Tick) => {
      const verdicts = handlers.map((feature) => feature.handling!.settle(tick.world.use(feature), tick));
      this.rests = verdicts.every(Boolean);
    };
    this.fields = [...POSE, ...handlers.flatMap(({ handling }) => handling!.settledFields)];
    this.simulation = Runner.start(withOnly(game, settle), files, start, overrides).simulation;
    const { entities, spawners } = this.simulation.world;
    for (const pool of entities.pools)
      for (let row = 0; row < pool.count; row++) {
        const [handle, id] = [pool.handle(row), spawners.idOf(pool.handle(row))];
        if (id !== undefined) this.placed.set(handle, { id, before: this.valuesOf(handle)! });
      }
  }

  /** Gives the outcome once there is one. */
  proceed(): Settled | undefined {
    const { simulation } = this;
    for (let ticks = 0; ticks < TICKS_AT_ONCE && !this.rests; ticks++) simulation.tick([]);
    return this.rests || simulation.ticks >= MOST_SECONDS * simulation.game.tickRate ? this.outcome() : undefined;
  }

  /** It must not be used again. */
  retire(): void {
    this.simulation.retire();
  }

  private valuesOf(handle: number): Record<string, number> | undefined {
    const { pool, row } = this.simulation.world.entities.find(handle) ?? {};
    const names = this.fields.filter((name) => pool?.kind.fields[name]);
    return pool && Object.fromEntries(names.map((name) => [name, pool.storage.columns[name][row!]]));
  }

  private outcome(): Settled {
    const outcome: Settled = { changes: new Map(), lost: [], hasRested: this.rests };
    for (const [handle, { id, before }] of this.placed) {
      const now = this.valuesOf(handle);
      if (!now) {
        outcome.lost.push(id);
        continue;
      }
      const { fields } = this.simulation.world.entities.find(handle)!.pool.kind;
      const changed = Object.entries(now)
        .filter(([name, value]) => value !== before[name])
        .map(([name, value]) => [name, fields[name].name === 'handle' ? this.placed.get(value)?.id : value] as const)
        .filter(([, value]) => value !== undefined);
      if (changed.length > 0) outcome.changes.set(id, Object.fromEntries(changed) as Record<string, number | string>);
    }
    return outcome;
  }
}
