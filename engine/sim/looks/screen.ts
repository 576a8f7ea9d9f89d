// The rules' hold on the whole picture. It is a feature like a game's own, so a game that does not list it downloads none of it.
import { checkNumber, InputError, unknownName } from '../../config/input-error.ts';
import { POST_DEFAULTS, type PostDefinition } from '../../formats/look.ts';
import { MOST_WAVES, type ScreenPicture } from '../../formats/screen.ts';
import type { Point } from '../basics/point.ts';
import type { Feature } from '../features/feature.ts';
import { defineFeature } from '../game/define-feature.ts';
import type { World } from '../world.ts';

/** Values of `post`, and of the game's own passes. */
export type ScreenValues<Own extends string = never> = PostDefinition & { [Name in Own]?: PostDefinition['blur'] };

/** What happens over some ticks. They count also while the world is frozen. */
interface Timed {
  start: number;
  ticks: number;
}
type Change = Timed & { name: string; value: number };

interface Saved {
  now: number;
  lasting: Change[];
  flashes: Change[];
  waves: (Timed & ScreenPicture['waves'][number])[];
}

/** Changes the whole picture. It rewinds and is saved, and is not in the hash. Each scene begins with its own `post`. */
export class Screen<Own extends string = never> {
  /** @internal */
  saved: Saved = { now: 0, lasting: [], flashes: [], waves: [] };

  /** @internal */
  constructor(
    private readonly world: World,
    private readonly names: readonly string[],
  ) {}

  /** Gives some values for good, at once or over some seconds. */
  set(values: ScreenValues<Own>, { seconds = 0 }: { seconds?: number } = {}): void {
    this.saved.lasting.push(...this.changesOf(values, seconds));
  }

  /** Gives some values at once, from which they go back within some seconds. */
  flash(values: ScreenValues<Own>, { seconds = 0.3 }: { seconds?: number } = {}): void {
    this.saved.flashes = [
      ...this.saved.flashes.filter(({ name }) => !Object.hasOwn(values, name)),
      ...this.changesOf(values, seconds),
    ];
  }

  /** A ring that spreads from a point to `radius` pixels, and shifts the picture by `strength` pixels at first. The last eight show. */
  shockwave(
    { x, y }: Point,
    { radius = 300, strength = 20, seconds = 0.5 }: { radius?: number; strength?: number; seconds?: number } = {},
  ): void {
    const ring = { x, y, radius, strength };
    for (const [name, value] of Object.entries(ring)) checkNumber(name, value);
    this.saved.waves = [...this.saved.waves, { ...ring, ...this.timed(seconds) }].slice(-MOST_WAVES);
  }

  /** Goes back to the scene's own `post`. */
  reset(): void {
    this.saved = { ...this.saved, lasting: [], flashes: [], waves: [] };
  }

  /** @internal Lets go of what has ended, or is covered by a later change that has. */
  beginTick(): void {
    const { saved } = this;
    saved.now++;
    const goesOn = (timed: Timed) => this.shareOf(timed) < 1;
    const latest = new Map(saved.lasting.flatMap((change, at) => (goesOn(change) ? [] : [[change.name, at]])));
    saved.lasting = saved.lasting.filter(({ name }, at) => at >= (latest.get(name) ?? 0));
    [saved.flashes, saved.waves] = [saved.flashes.filter(goesOn), saved.waves.filter(goesOn)];
  }

  /** @internal */
  picture(): ScreenPicture {
    const { lasting, flashes, waves } = this.saved;
    return {
      changes: [
        ...lasting.map((change) => [change.name, change.value, this.shareOf(change)]),
        // A colour to wash with is no effect by itself, so it stays while the wash fades.
        ...flashes.map((flash) => [
          flash.name,
          flash.value,
          ...(flash.name === 'washTint' ? [1] : [1 - this.shareOf(flash), true]),
        ]),
      ] as ScreenPicture['changes'],
      waves: waves.map((wave) => {
        const left = 1 - this.shareOf(wave);
        return { x: wave.x, y: wave.y, radius: wave.radius * (1 - left * left), strength: wave.strength * left };
      }),
    };
  }

  private shareOf({ start, ticks }: Timed): number {
    return ticks > 0 ? Math.min((this.saved.now - start) / ticks, 1) : 1;
  }

  private timed(seconds: number): Timed {
    return { start: this.saved.now, ticks: Math.round(checkNumber('seconds', seconds) * this.world.tickRate) };
  }

  private changesOf(values: PostDefinition, seconds: number): Change[] {
    return Object.entries(values).map(([name, amount]) => {
      if (!this.names.includes(name)) throw new InputError(unknownName('value of the screen', name, this.names));
      return { name, value: checkNumber(name, this.world.resolve(amount)), ...this.timed(seconds) };
    });
  }
}

/** Lets the rules drive `post`, and the `values` that a view's own passes read, which begin at 0. List it in the game's `features`. */
export function defineScreen<const Own extends string = never>({
  values = [],
}: { values?: readonly Own[] } = {}): Feature<Screen<Own>> {
  return defineFeature('screen', {
    create: (world) => new Screen<Own>(world, [...Object.keys(POST_DEFAULTS), ...values]),
    beginTick: (screen) => screen.beginTick(),
    save: ({ saved }) => saved,
    restore: (saved, screen) => Object.assign(screen, { saved }),
    digest: () => 0,
    channel: (screen) => screen.picture(),
  });
}
