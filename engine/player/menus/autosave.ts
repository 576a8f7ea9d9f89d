// Each scene has two autosaves, `latest` and `previous`. The first save of any game but the one in `latest` moves that to `previous`, so
// beginning another game does not overwrite the one before it.
import type { Player } from '../player.ts';
import { menuButton } from './menu-parts.ts';
import type { MenuScreens } from './menu-screens.ts';
import type { SaveStore } from './save-store.ts';

type LoadBy = (read: () => Promise<string | undefined>) => () => void;

/**
 * Starts the autosave and adds its button. `loadBy` makes a button's listener, which loads the text that its `read` gives. `look`
 * shows or hides the other save buttons, by what the store now holds.
 */
export type AddAutosave = (saves: SaveStore, loadBy: LoadBy, look: () => Promise<unknown>) => Autosave;

export const autosaveOf =
  (player: Player, menus: MenuScreens, seconds: number): AddAutosave =>
  (saves, loadBy, look) => {
    const open = loadBy(() => autosave.readPrevious());
    const ask = () => menus.ask('Go back to the game before this one?', 'Open it', open);
    const previous = menuButton('Previous game', ask, { hidden: '', 'data-alone': '' });
    const showPrevious = async () => (previous.hidden = (await autosave.readPrevious()) === undefined);
    const autosave: Autosave = new Autosave(player, saves, seconds, () => Promise.all([look(), showPrevious()]));
    menus.addSmallButtons('paused', previous);
    showPrevious().catch(() => {});
    return autosave;
  };

class Autosave {
  private last: Player['run']['snapshot'];
  /** The seconds that were played since the last save. */
  private unsaved = 0;
  /** The game that runs, and whether `latest` holds it. Each start and load makes another, so a late write marks the right one. */
  private game: { isLatest?: boolean } = {};
  private written = Promise.resolve();
  private hasFailed = false;

  constructor(
    private readonly player: Player,
    private readonly saves: SaveStore,
    seconds: number,
    private readonly onChange: () => Promise<unknown>,
  ) {
    this.last = player.run.snapshot;
    // A game that has only just begun is not saved early, which would push an older one out.
    const isWorthSaving = () => this.isLive && this.unsaved > 0 && this.last.time >= seconds;
    player.onFrame(({ snapshot }) => {
      const { last } = this;
      this.last = snapshot;
      if (snapshot.loads !== last.loads || snapshot.history.run !== last.history.run) {
        [this.unsaved, this.game] = [0, {}];
        onChange().catch(() => {});
      } else if (this.isLive) {
        this.unsaved += Math.max(snapshot.time - last.time, 0);
        if (this.unsaved >= seconds || (snapshot.state === 'paused' && isWorthSaving())) this.save();
      }
    });
    player.run.onOpened.add((text) => void this.recognise(text).catch(() => {}));
    document.addEventListener('visibilitychange', () => document.hidden && isWorthSaving() && this.save(), {
      signal: player.port.lifetime,
    });
  }

  readLatest(): Promise<string | undefined> {
    return this.saves.read(this.slot('latest'));
  }

  /** The last state of the game before the one that runs. */
  readPrevious(): Promise<string | undefined> {
    return this.saves.read(this.slot(this.game.isLatest ? 'previous' : 'latest'));
  }

  /** Writes wait for each other, or two first ones could both move `latest`. */
  write(text: string, game = this.game): Promise<void> {
    const [latest, previous] = [this.slot('latest'), this.slot('previous')];
    const write = async () => {
      const earlier = game.isLatest ? undefined : await this.saves.read(latest);
      if (earlier !== undefined) await this.saves.write(previous, earlier);
      await this.saves.write(latest, text);
      game.isLatest = true;
    };
    return (this.written = this.written.then(write, write));
  }

  /** Notes whether a game that was just opened goes on from `latest`. */
  private async recognise(opened?: string): Promise<void> {
    const { game } = this;
    if (opened === undefined || opened !== (await this.readLatest())) return;
    game.isLatest = true;
    await this.onChange();
  }

  private slot(name: string): string {
    return `${this.player.game.scene}\n${name}`;
  }

  /** A replay, a rewound game, an editor's preview and a game that another hosts are not saved. */
  private get isLive(): boolean {
    const { tick, history, isPreview, fault, state, player } = this.last;
    const isOwn = (this.player.room?.host ?? player) === player;
    return (
      isOwn && tick === history.end && !history.verdict && !isPreview && !fault && state !== 'menu' && state !== 'over'
    );
  }

  private save(): void {
    const { game } = this;
    this.unsaved = 0;
    this.player
      .save()
      .then((text) => this.write(text, game))
      .then(this.onChange)
      .catch((error: Error) => {
        if (!this.hasFailed) this.player.notify(`The game could not save itself. ${error.message}`, 10, 'alert');
        this.hasFailed = true;
      });
  }
}
