import type { GameFiles } from '../assets/game-files.ts';
import type { LiveConfig } from '../config/live-config.ts';
import { InputError, unknownName } from '../config/input-error.ts';
import type { Overrides } from '../config/overrides.ts';
import { listSettings } from '../config/schema.ts';
import { parseAssignments } from '../config/typed-text.ts';
import { Run } from '../history/run.ts';
import type { EntityRow, GameDescription, RunOptions } from '../protocol/service.ts';
import type { RunConfig, Snapshot } from '../protocol/snapshot.ts';
import type { ViewRequest } from '../protocol/view.ts';
import type { Game } from '../sim/game/game.ts';
import { describeGame } from './describe.ts';
import { listEntities } from './entity-rows.ts';
import { tellChannels } from './channels.ts';
import { packSnapshot, timePacking } from './packer.ts';

/** A run that can be shown, on any thread. */
export class Runner extends Run {
  /** The player at this screen, or the first of them. */
  player = this.simulation.players.current.number;
  /** The team from whose view the last snapshot to be delivered hid things. */
  viewingTeam?: number;
  /** The config that the last snapshot to be delivered had. */
  private delivered?: { config: LiveConfig; revision: number };

  /** Starts a run as a URL or a command line says. `overrides` are config values on top of the options' own. */
  static start(game: Game, files: GameFiles, options: RunOptions, overrides: Overrides = {}): Runner {
    const { scene = game.scene, state, seed, set = [] } = options;
    if (scene === game.scene && !files.scenes.has(scene))
      throw new InputError(
        `${unknownName('scene', scene, [...files.scenes.keys()])} A game starts with the "scene" of its defineGame.`,
      );
    const assigned = parseAssignments(listSettings(game.config), set);
    return new Runner(game, files, { start: { scene, state, seed, overrides: { ...assigned, ...overrides } } });
  }

  /** A new run from tick 0, with the same scene and seed and the config as it was last set. */
  restarted(changes?: Partial<RunOptions>): Runner {
    return Runner.start(this.game, this.files, { ...this.start, ...changes }, this.overrides);
  }

  /**
   * Packs what is in view, with all that has happened since the last snapshot was delivered. It only reads, so a snapshot
   * can be dropped, or packed twice. Without `callsGame`, it has no HUD and no sketch.
   */
  pack(recycled: ArrayBuffer, view: ViewRequest, callsGame = true): Snapshot {
    const { packed, timing } = timePacking(this.simulation, () => {
      const work = () => packSnapshot(this.simulation, { player: this.player, ...view }, recycled, callsGame);
      return callsGame ? this.mayBreak(work) : work();
    });
    const timings = this.timings.withPacking(timing);
    return Object.assign(packed, { firstScene: this.start.scene, timings, tuning: this.changedConfig() });
  }

  /** The snapshot that was just packed has reached its viewer, so the next leaves out what comes only once. Sounds are heard as that viewer sees. */
  markDelivered({ team, camera, players, others }: Snapshot, view: ViewRequest): void {
    const { simulation } = this;
    const { config, effects, world } = simulation;
    const { sight: own } = world.viewpoint;
    const main = view.sight ?? (players.some(({ focus }) => focus) ? { ...own, ...camera } : undefined);
    const parts = (view.others ?? []).flatMap(({ id, player, sight }) =>
      player === undefined || !sight ? [] : { ...sight, ...others.find((other) => other.id === id)?.followed?.[0] },
    );
    effects.listeners = parts.length > 0 ? [main ?? own, ...parts] : main && [main];
    effects.isMuffled = team === undefined ? undefined : (x, y) => !simulation.world.cover!.sees(team, x, y);
    this.viewingTeam = team;
    this.delivered = { config, revision: config.revision };
    this.timings.clear();
    this.timeline.markDelivered();
    effects.clearPending();
    tellChannels(simulation, 'delivered');
  }

  /** Makes the next snapshot hold all that is otherwise sent only once. */
  resend(): void {
    tellChannels(this.simulation, 'resend');
  }

  /** Packs a snapshot for a viewer on this thread. */
  snapshot(recycled: ArrayBuffer, view: ViewRequest): Snapshot {
    const snapshot = this.pack(recycled, view);
    this.markDelivered(snapshot, view);
    return snapshot;
  }

  describe(): GameDescription {
    return describeGame(this.simulation, this.start);
  }

  entities(kind: string): EntityRow[] {
    return listEntities(this.simulation, kind);
  }

  private changedConfig(): RunConfig | undefined {
    const { config, look, states, world } = this.simulation;
    if (config === this.delivered?.config && config.revision === this.delivered.revision) return undefined;
    const notes = [...this.files.manifest.notes, ...world.scene.notes];
    return { scene: states.scene, look, values: config.chosen(), acting: config.checkpoint().active, notes };
  }
}
