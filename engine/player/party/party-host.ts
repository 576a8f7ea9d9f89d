import type { RoomStatus } from '../../protocol/room.ts';
import type { GameDescription } from '../../protocol/service.ts';
import type { Controls } from '../input/controls.ts';
import type { MountOptions } from '../options.ts';
import type { GameRun } from '../run/game-run.ts';
import type { ViewSources } from '../view-sources.ts';

/** What seats and rooms need of a `Player`. */
export interface PartyHost {
  readonly game: GameDescription;
  readonly controls: Controls;
  readonly overlay: HTMLElement;
  readonly room: RoomStatus | undefined;
  /** @internal */
  readonly run: GameRun;
  /** @internal */
  readonly view: ViewSources;
  /** @internal */
  readonly options: MountOptions;
  /** @internal */
  readonly port: { lifetime: AbortSignal };
  /** @internal */
  notify(text: string, seconds: number, role?: 'alert'): HTMLElement | undefined;
}
