import { createStore, del, get, keys, set } from 'idb-keyval';

/** All games on a page share it, because its connection is never closed. */
const store = /* @__PURE__ */ createStore('emberfield-saves', 'saves');

/** A game's saves in the browser, one for each scene. They have a database of their own, which no page around the game clears by chance. */
export class SaveStore {
  private readonly prefix: string;
  private readonly moved: Promise<void>;

  constructor(game: string) {
    this.prefix = `emberfield/${game}/`;
    this.moved = this.moveOldSaves();
  }

  async read(scene: string): Promise<string | undefined> {
    await this.moved;
    return get(`${this.prefix}${scene}/saved`, store);
  }

  async write(scene: string, text: string): Promise<void> {
    await this.moved;
    await set(`${this.prefix}${scene}/saved`, text, store);
  }

  /** Up to 0.2.0 they lay in idb-keyval's default store. Other games on this site may still keep theirs there. */
  private async moveOldSaves(): Promise<void> {
    for (const key of await keys()) {
      if (typeof key !== 'string' || !key.startsWith(this.prefix)) continue;
      await set(key, await get(key), store);
      await del(key);
    }
  }
}
