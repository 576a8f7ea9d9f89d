// Each scene has two autosaves, `latest` and `previous`. The first save after a start or a load moves `latest` to `previous`, so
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
  /** The last save's tick. There is none until the first save after a start or a load. */
  private savedAt?: number;
  private hasFailed = false;

  constructor(
    private readonly player: Player,
    private readonly saves: SaveStore,
    seconds: number,
    private readonly onChange: () => Promise<unknown>,
  ) {
    this.last = player.run.snapshot;
    player.onFrame(({ snapshot }) => {
      const { last } = this;
      this.last = snapshot;
      if (snapshot.loads !== last.loads || snapshot.history.run !== last.history.run) {
        [this.unsaved, this.savedAt] = [0, undefined];
        onChange().catch(() => {});
      } else if (this.isLive && (this.unsaved += Math.max(snapshot.time - last.time, 0)) >= seconds) this.save();
    });
    // Hiding the page does not save a game that has only just begun, which would push an older one out.
    const isWorthSaving = () => this.isLive && this.last.tick !== this.savedAt && this.last.time >= seconds;
    document.addEventListener('visibilitychange', () => document.hidden && isWorthSaving() && this.save(), {
      signal: player.port.lifetime,
    });
  }

  readLatest(): Promise<string | undefined> {
    return this.saves.read(this.slot('latest'));
  }

  /** The last state of the game before the one that runs. */
  readPrevious(): Promise<string | undefined> {
    return this.savedAt === undefined ? this.readLatest() : this.saves.read(this.slot('previous'));
  }

  async write(text: string): Promise<void> {
    const [latest, previous] = [this.slot('latest'), this.slot('previous')];
    const [isFirst, { tick }] = [this.savedAt === undefined, this.last];
    const earlier = isFirst ? await this.saves.read(latest) : undefined;
    if (earlier !== undefined) await this.saves.write(previous, earlier);
    await this.saves.write(latest, text);
    this.savedAt = tick;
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
    this.unsaved = 0;
    this.player
      .save()
      .then((text) => this.write(text))
      .then(this.onChange)
      .catch((error: Error) => {
        if (!this.hasFailed) this.player.notify(`The game could not save itself. ${error.message}`, 10, 'alert');
        this.hasFailed = true;
      });
  }
}
