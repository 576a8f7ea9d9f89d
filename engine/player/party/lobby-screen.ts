import type { ConfigValue } from '../../config/values.ts';
import { usualName } from '../../formats/events.ts';
import { element, setText } from '../../page/element.ts';
import { focusedBeside } from '../../page/typing.ts';
import { menuButton, menuScreen } from '../menus/menu-parts.ts';
import type { Choices, MenuScreens } from '../menus/menu-screens.ts';
import type { Player } from '../player.ts';
import { namedPage, relayAddress } from './addresses.ts';
import { localSeats } from './local-seats.ts';
import type { Room } from './room.ts';
import { rosterItem, rosterOf, type RosterLine } from './roster.ts';
import './party.css';

const part = (...children: HTMLElement[]) => element('div', { class: 'ef-party' }, ...children);

/** Adds to the shared menus who is there, Invite, and the screen on which players come and go. */
export class LobbyScreen {
  private readonly root: HTMLElement;
  private readonly list = element('ul', { class: 'ef-roster' });
  private readonly shortLists: HTMLElement[] = [];
  private readonly advice = element('p');
  private readonly link = element('input', { readonly: '', 'aria-label': 'The link that joins this game' });
  private readonly name = element('input', { maxlength: '24', 'aria-label': 'Your name', autocomplete: 'nickname' });
  private readonly code = element('code');
  private readonly typed = element('input', {
    'aria-label': "A friend's code",
    placeholder: 'XXXX-XXXX-XXXX',
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
  });
  private readonly copy = this.button('Copy', () => this.copyLink());
  /** Each of these says whether a part is shown, or how. */
  private readonly updates: (() => void)[] = [];
  private room?: Room;
  private loading?: Promise<unknown>;
  private shown = '';

  constructor(
    private readonly player: Player,
    private readonly menus: MenuScreens,
    choices: Choices,
  ) {
    const seats = localSeats(player);
    const hasRelay = relayAddress(player.options.relay) !== undefined;
    const inRoom = () => player.room !== undefined;
    const hasLink = () => this.room?.link !== undefined;
    const invite = (isShown: () => boolean) =>
      this.when(
        isShown,
        this.button('Invite', () => this.invite()),
      );
    this.root = menuScreen(
      'lobby',
      element('h2', {}, 'Lobby'),
      part(
        this.list,
        this.advice,
        this.when(hasLink, element('nav', {}, this.link, this.copy)),
        this.when(hasLink, element('nav', {}, 'Code', this.code)),
        this.when(hasLink, element('nav', {}, 'Your name', this.name)),
        this.when(() => hasRelay && !inRoom(), this.joinForm()),
        ...Object.entries(choices).map(([path, options]) => this.choice(path, options)),
        element(
          'nav',
          {},
          invite(() => hasRelay && !inRoom()),
          this.when(
            () => seats.canShareKeyboard,
            this.button('Share the keyboard', () => seats.shareKeyboard()),
          ),
          this.when(
            hasLink,
            this.button('Save replay', () => this.room!.saveReplays()),
          ),
          this.when(
            () => this.room?.hasReplacedGame ?? false,
            this.button('Save my earlier game', () => this.room!.saveReplacedGames()),
          ),
          this.when(
            () => inRoom() && this.room !== undefined,
            this.button('Leave the room', () => this.room!.leave()),
          ),
          menuButton('Back', () => menus.showOver()),
        ),
      ),
    );
    menus.addScreen(this.root);
    for (const screen of menus.ofStates) {
      const list = element('ul', { class: 'ef-roster' });
      const open = menuButton('Lobby', () => menus.showOver(this.root));
      this.shortLists.push(list);
      screen.firstElementChild!.append(
        part(
          element(
            'nav',
            {},
            invite(() => hasRelay),
            this.when(
              () => hasRelay && !inRoom(),
              menuButton('Join', () => (menus.showOver(this.root), this.typed.focus())),
            ),
            open,
          ),
          list,
        ),
      );
    }
    this.link.addEventListener('focus', () => this.link.select());
    this.name.addEventListener('change', () => (this.room!.name = this.name.value));
    player.onFrame(() => menus.isOpen && this.refresh());
  }

  private when<Part extends HTMLElement>(isShown: () => boolean, shown: Part): Part {
    shown.hidden = !isShown();
    this.updates.push(() => (shown.hidden = !isShown()));
    return shown;
  }

  private button(label: string, work: () => unknown): HTMLButtonElement {
    return menuButton(label, () => this.attempt(work));
  }

  private attempt(work: () => unknown): void {
    const run = async () => work();
    run().catch((error: Error) => this.player.notify(error.message, 12, 'alert'));
  }

  /** In a room it is the host's to choose. */
  private choice(path: string, options: Choices[string]): HTMLElement {
    const { player } = this;
    const buttons = Object.entries(options).map(([label, value]) => {
      const button = menuButton(label, () => this.choose(path, value, label));
      this.updates.push(() => {
        button.ariaPressed = String(player.get(path) === value);
        button.disabled = player.room !== undefined && player.room.host !== player.run.snapshot.player;
      });
      return button;
    });
    return element('nav', {}, ...buttons);
  }

  /** A value that acts at once would change a game that is under way, so that asks first. */
  private choose(path: string, value: ConfigValue, label: string): void {
    const { player } = this;
    if (player.get(path) === value) return;
    const waits = player.game.settings.get(path)?.restart;
    const set = () =>
      this.attempt(async () => {
        await player.set(path, value);
        if (waits) player.notify(`${label}, from the next game on.`, 4);
      });
    if (waits || player.run.snapshot.state !== 'paused') set();
    else this.menus.ask(`Change to “${label}” in the middle of this game?`, 'Change it', set);
  }

  private joinForm(): HTMLElement {
    const join = this.button('Join', async () => {
      await (await this.player.roomControls()).join(this.typed.value);
      this.typed.value = '';
      this.menus.showOver();
    });
    join.type = 'submit';
    join.className = 'ef-primary';
    const form = element('form', {}, "A friend's code", this.typed, join);
    form.addEventListener('submit', (event) => event.preventDefault());
    return form;
  }

  private async invite(): Promise<void> {
    this.menus.showOver(this.root);
    this.link.value = await this.player.host();
    await this.loadRoom();
    await this.copyLink();
  }

  private loadRoom(): Promise<unknown> {
    return (this.loading ??= import('./room.ts').then(
      ({ roomOf }) => (this.name.value = (this.room = roomOf(this.player)).name),
    ));
  }

  /** Only a secure page has a clipboard, and it may refuse. The link is then selected, for the person to copy. */
  private async copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.link.value);
      this.player.notify('The link is copied.', 3);
    } catch {
      this.refresh();
      this.link.focus();
    }
  }

  private refresh(): void {
    const { player } = this;
    const { room } = player;
    const lines = rosterOf(player);
    if (room) void this.loadRoom();
    for (const update of this.updates) update();
    setText(this.advice, this.adviceNow());
    const [link, shown] = [this.room?.link ?? this.link.value, JSON.stringify(lines)];
    setText(this.code, this.room?.code ?? '');
    if (link !== this.link.value) this.link.value = link;
    if (shown === this.shown) return;
    this.shown = shown;
    this.name.placeholder = usualName(player.run.snapshot.player);
    if (this.list.contains(focusedBeside(this.list))) player.focus();
    this.list.replaceChildren(...lines.map((line) => rosterItem(line, ...this.buttonsOf(line))));
    for (const list of this.shortLists)
      list.replaceChildren(...(room || lines.length > 1 ? lines : []).map((line) => rosterItem(line)));
  }

  private adviceNow(): string {
    const { room, game, options } = this.player;
    if (!room)
      return localSeats(this.player).hasSpace
        ? 'Press a button on another gamepad to join.'
        : `This game takes ${game.players} players.`;
    const delay = `Your input takes about ${Math.max(Math.round(room.delay / 10), 1) * 10} ms.`;
    const differed = room.hasDiffered
      ? '\nThe game had to be mended. Save the replay on each machine to find out why.'
      : '';
    // A page around a frame does not pass its address on to the game.
    const invitation =
      self !== top && namedPage(options.page)
        ? 'A friend opens this link, chooses Join and enters the code.'
        : 'Whoever opens this link or enters the code joins.';
    return `${room.members.length < game.players ? invitation : 'The room is full.'} ${delay}${differed}`;
  }

  private buttonsOf({ number, isLocal, isRemovable }: RosterLine): HTMLElement[] {
    const { player, menus } = this;
    const seats = localSeats(player);
    const rebind = () => menus.showSettings(seats.all.find((seat) => seat.number === number)?.controls, this.root);
    const remove = () => (player.room ? this.room!.remove(number) : seats.remove(number));
    return [
      ...(isLocal ? [this.button('Controls', rebind)] : []),
      ...(isRemovable ? [this.button('Remove', remove)] : []),
    ];
  }
}
