/** Functions that hear of one sort of thing, in the order in which they were added. */
export class Listeners<Values extends unknown[] = []> {
  private readonly all = new Set<(...values: Values) => void>();

  /** Returns the function that takes it off again. So does aborting the signal. */
  add(listener: (...values: Values) => void, signal?: AbortSignal): () => void {
    const remove = () => void this.all.delete(listener);
    this.all.add(listener);
    signal?.addEventListener('abort', remove);
    return remove;
  }

  tell(...values: Values): void {
    for (const listener of this.all) listener(...values);
  }
}

/** Listeners as others than their owner get them: they can add one, and can't tell them anything. */
export type News<Values extends unknown[] = []> = Pick<Listeners<Values>, 'add'>;
