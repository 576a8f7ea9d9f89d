import type { GameFiles } from '../assets/game-files.ts';
import { parseAssignments } from '../config/typed-text.ts';
import type { ConfigValues } from '../config/values.ts';
import type { EditEvent, LogEntry, TickEvent } from '../formats/log.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { EntityRow, GameDescription, RunOptions } from '../protocol/service.ts';
import type { Snapshot, Tuning } from '../protocol/snapshot.ts';
import type { ViewRequest } from '../protocol/view.ts';
import type { Game } from '../sim/game.ts';
import { Simulation, type Checkpoint } from '../sim/simulation.ts';
import { packPicture } from './packer.ts';

/** The most tick timings that wait for a snapshot. A longer step reports its last ones. */
const MAX_TIMINGS = 1024;

/** A running game on any thread: it queues and logs what comes in, times the ticks, and packs snapshots. */
export class Runner {
  readonly simulation: Simulation;
  /** Every input, command and patch since tick 0. */
  readonly log: LogEntry[] = [];
  private queued: TickEvent[] = [];
  private timings: TickTiming[] = [];
  private sentRevision = -1;

  /** `overrides` are config values on top of the options' own, as after a restart in the editor. */
  constructor(
    private readonly game: Game,
    private readonly files: GameFiles,
    private readonly options: RunOptions,
    overrides: ConfigValues = {},
  ) {
    this.simulation = new Simulation(game, files, ({ vocabulary }) => ({
      scene: options.scene ?? game.scene,
      state: options.state,
      seed: options.seed,
      overrides: { ...parseAssignments(vocabulary.settings, options.set ?? []), ...overrides },
    }));
  }

  /** A new run from tick 0, with the same scene and seed and the config as it is now. */
  restarted(): Runner {
    return new Runner(this.game, this.files, this.options, this.simulation.config.checkpoint().overrides);
  }

  describe(): GameDescription {
    const { name, view, tickRate, actions, commands, kinds, states, assets } = this.game;
    const { vocabulary } = this.simulation.library;
    return {
      name,
      view,
      tickRate,
      actions,
      scene: this.options.scene ?? this.game.scene,
      seed: this.options.seed,
      settings: this.simulation.config.settings,
      commands: Object.keys(commands),
      vocabulary,
      layers: assets.layers ?? { main: {} },
      emitters: assets.emitters ?? {},
      kinds: new Map(
        kinds.map(
          ({ name, layer = vocabulary.layers[0], sprite = 'disc', measure, foot = 0, body, ownFields, defaults }) => [
            name,
            { layer, sprite, measure, foot, body, ownFields, defaults },
          ],
        ),
      ),
      states: Object.fromEntries(
        Object.entries(states).map(([state, { systems = [] }]) => [state, systems.map((system) => system.name)]),
      ),
    };
  }

  /** Holds an event for the next tick. Of pointer moves in a row, only the last matters. */
  queue(event: TickEvent): void {
    if (event.type === 'pointer' && this.queued.at(-1)?.type === 'pointer') this.queued.pop();
    this.queued.push(event);
  }

  patch(path: string, value: unknown): void {
    this.log.push({ type: 'patch', tick: this.simulation.ticks, path, value: this.simulation.patch(path, value) });
  }

  /** Returns the handle of the entity that it changed or made, or 0. */
  edit(event: EditEvent): number {
    this.log.push({ ...event, tick: this.simulation.ticks });
    return this.simulation.edit(event);
  }

  tick(): void {
    const { simulation, queued } = this;
    this.queued = [];
    for (const event of queued) this.log.push({ ...event, tick: simulation.ticks });
    const parts = new Map<string, number>();
    const start = performance.now();
    let last = start;
    simulation.tick(queued, (name) => {
      const now = performance.now();
      parts.set(name, (parts.get(name) ?? 0) + now - last);
      last = now;
    });
    if (this.timings.push({ tick: simulation.ticks, ms: last - start, parts }) > MAX_TIMINGS) this.timings.shift();
  }

  /** Forgets the sounds that wait for a snapshot. After a long step they would all play at once. */
  dropSounds(): void {
    this.simulation.effects.takeSounds();
  }

  /** Packs what is in view. The time that takes counts towards the last tick. */
  snapshot(recycled: ArrayBuffer, view: ViewRequest, withHud = true): Snapshot {
    const start = performance.now();
    const { simulation, timings } = this;
    const { world, effects } = simulation;
    const { x, y, zoom, previous, shaking } = world.camera;
    const snapshot: Snapshot = {
      hud: withHud ? simulation.hud() : undefined,
      ...packPicture(simulation, view, recycled),
      tick: simulation.ticks,
      time: world.time,
      dt: simulation.worldRan ? 1 / this.game.tickRate : 0,
      state: simulation.states.current,
      world: { width: world.width, height: world.height },
      camera: { x, y, zoom, previous, shaking },
      kinds: Object.fromEntries(
        world.pools.map(({ kind, count, capacity, refused }) => [kind.name, { count, capacity, refused }]),
      ),
      contactOverflow: world.collisions.overflow,
      firstScene: this.options.scene ?? this.game.scene,
      loads: simulation.loads,
      sounds: effects.takeSounds(),
      music: effects.playing,
      events: effects.events.splice(0),
      droppedEvents: effects.droppedEvents,
      timings,
      tuning: this.changedTuning(),
    };
    this.timings = [];
    const last = timings.at(-1);
    const packing = performance.now() - start;
    last?.parts.set('pack', packing);
    if (last) last.ms += packing;
    return snapshot;
  }

  /** A kind's entities in the order of their spawning. */
  entities(kind: string): EntityRow[] {
    const pool = this.simulation.world.poolNamed(kind);
    const { columns } = pool.storage;
    const { measure, ownFields, fields } = pool.kind;
    const names = [...new Set([measure, ...ownFields, ...Object.keys(fields)])];
    const rows = Array.from({ length: pool.count }, (_, row) => row).sort(
      (a, b) => columns.ticket[a] - columns.ticket[b],
    );
    return rows.map((row) => {
      const size = columns[measure][row] * (measure === 'radius' ? 2 : 1);
      const entity: EntityRow = { id: pool.handle(row), x: columns.x[row], y: columns.y[row], size };
      for (const name of names) entity[name] = columns[name][row];
      return entity;
    });
  }

  /** Goes back to a checkpoint of this run. What the log holds from then on is dropped. */
  restore(checkpoint: RunCheckpoint): void {
    this.simulation.restore(checkpoint);
    this.log.splice(checkpoint.logLength);
    this.queued = [];
  }

  checkpoint(): RunCheckpoint {
    return { ...this.simulation.checkpoint(), logLength: this.log.length };
  }

  private changedTuning(): Tuning | undefined {
    const { config, look, states } = this.simulation;
    if (config.revision === this.sentRevision) return undefined;
    this.sentRevision = config.revision;
    return { scene: states.scene, look, values: config.chosen() };
  }
}

export interface RunCheckpoint extends Checkpoint {
  logLength: number;
}
