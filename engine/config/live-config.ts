import { checkAmount, resolveAmount, type Amount } from './amount.ts';
import { lookUp } from './input-error.ts';
import { checkOverride, type Overrides, valueIn } from './overrides.ts';
import type { Settings } from './schema.ts';
import { colorNumber, defaultsOf, type ConfigValue, type ConfigValues } from './values.ts';

interface Folder {
  [name: string]: ConfigValue | Folder;
}

export interface ConfigCheckpoint {
  fromFiles: ConfigValues;
  overrides: Overrides;
  active: ConfigValues;
}

/** The config of a running game. Later sources win: defaults, the game's files, then overrides and live patches. */
export class LiveConfig {
  /** What systems read, and can't write. It is patched in place, so its objects keep their shapes. */
  readonly tree: Folder = {};
  /** Rises with every change, so that whatever is derived from config knows when to follow. */
  revision = 0;
  private readonly active = new Map<string, ConfigValue>();
  private fromFiles: ConfigValues = {};
  private scene = '';

  constructor(
    readonly settings: Settings,
    private overrides: Overrides,
  ) {}

  /** Starts a scene with the values of its files. Values that waited for a restart act now. */
  start(scene: string, fromFiles: ConfigValues): void {
    [this.scene, this.fromFiles] = [scene, fromFiles];
    for (const [path, value] of Object.entries(this.chosen())) this.activate(path, value);
    preventAdditions(this.tree);
  }

  patch(path: string, value: unknown): void {
    const checked = checkOverride(this.settings, path, value);
    this.overrides = { ...this.overrides, [path]: checked };
    this.revision++;
    if (!this.settings.get(path)?.restart) this.activate(path, valueIn(checked, this.scene));
  }

  /** Every value as last chosen, including those that wait for a restart. */
  chosen(): ConfigValues {
    const overrides = Object.entries(this.overrides).map(([path, override]) => [path, valueIn(override, this.scene)]);
    return { ...defaultsOf(this.settings), ...this.fromFiles, ...Object.fromEntries(overrides) };
  }

  /** Whether any value is another than the game's files give it. */
  get isTuned(): boolean {
    return Object.entries(this.overrides).some(
      ([path, override]) =>
        valueIn(override, this.scene) !== (this.fromFiles[path] ?? this.settings.get(path)?.initial),
    );
  }

  /** The value that acts now. */
  readonly valueAt = (path: string): ConfigValue => lookUp('config path', path, this.active);

  resolve(amount: Amount): number {
    checkAmount(this.settings, amount);
    return resolveAmount(amount, this.valueAt);
  }

  checkpoint(): ConfigCheckpoint {
    return { fromFiles: this.fromFiles, overrides: this.overrides, active: Object.fromEntries(this.active) };
  }

  restore({ fromFiles, overrides, active }: ConfigCheckpoint, scene = ''): void {
    this.overrides = overrides;
    this.start(scene, fromFiles);
    for (const [path, value] of Object.entries(active)) this.activate(path, value);
  }

  private activate(path: string, value: ConfigValue): void {
    this.active.set(path, value);
    this.revision++;
    const names = path.split('.');
    let folder = this.tree;
    for (const name of names.slice(0, -1)) {
      if (!Object.hasOwn(folder, name)) define(folder, name, {});
      folder = folder[name] as Folder;
    }
    define(folder, names.at(-1)!, this.settings.get(path)?.type === 'color' ? colorNumber(String(value)) : value);
  }
}

/** A write by the rules would be in no checkpoint, so it throws. Accessors could say why, but V8 reads those more slowly. */
function define(folder: Folder, name: string, value: Folder[string]): void {
  Object.defineProperty(folder, name, { value, writable: false, enumerable: true, configurable: true });
}

function preventAdditions(folder: Folder): void {
  for (const value of Object.values(Object.preventExtensions(folder)))
    if (typeof value === 'object') preventAdditions(value);
}
