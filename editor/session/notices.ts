import { Listeners } from '../../engine/page/listeners.ts';

export interface Notice {
  message: string;
  isAlert?: boolean;
  /** A way out, with the label of its button. */
  remedy?: { label: string; run(): void };
}

/** What the editor last had to say. It goes with the person's next edit. */
export class Notices {
  current?: Notice;
  readonly onChange = new Listeners();

  tell(message: string): void {
    this.show({ message });
  }

  warn(message: string, remedy?: Notice['remedy']): void {
    this.show({ message, isAlert: true, remedy });
  }

  clear(): void {
    if (this.current) this.show(undefined);
  }

  /** Runs an action, and shows its failure. It resolves either way. */
  readonly attempt = async (action: () => unknown): Promise<void> => {
    try {
      await action();
    } catch (error) {
      this.warn((error as Error).message);
    }
  };

  /** The same at once, for a project's code that may run in every frame. So it does not repeat itself. */
  readonly guard = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      const { message } = error as Error;
      if (this.current?.message !== message) this.warn(message);
      return undefined;
    }
  };

  private show(notice?: Notice): void {
    this.current = notice;
    this.onChange.tell();
  }
}
