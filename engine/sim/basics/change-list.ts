/** The changes that one reader has yet to get. Until it has had all of the state, or once there are too many, it keeps none. */
export class ChangeList<Item> {
  /** Nothing if the reader needs all of the state. */
  items?: Item[];

  constructor(private readonly most: number) {}

  add(...items: Item[]): void {
    if (this.items && this.items.push(...items) > this.most) this.items = undefined;
  }

  /** Returns the items, and begins anew. */
  take(): Item[] | undefined {
    const { items } = this;
    this.items = [];
    return items;
  }
}
