/** A value that the browser keeps between visits. Where storage is blocked or full, it lasts for this visit. */
export class Stored<Value> {
  private current: Value;
  private readonly key: string;

  /** What storage holds may be anything, so what `fits` refuses, or throws on, counts as `initial`. */
  constructor(
    name: string,
    fits: (stored: Value) => boolean,
    initial: Value,
    private readonly storage: 'localStorage' | 'sessionStorage' = 'localStorage',
  ) {
    this.key = `emberfield/${name}`;
    try {
      const stored = JSON.parse(window[storage].getItem(this.key) ?? '');
      this.current = fits(stored) ? stored : initial;
    } catch {
      this.current = initial;
    }
  }

  get value(): Value {
    return this.current;
  }

  set value(value: Value) {
    this.current = value;
    try {
      window[this.storage].setItem(this.key, JSON.stringify(value));
    } catch {
      // The value above serves for this visit.
    }
  }
}
