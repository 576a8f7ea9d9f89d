import { lookUp } from '../../config/input-error.ts';
import { scramble } from '../../formats/hash.ts';
import type { EmitterLook, Look } from '../../formats/resolved-look.ts';
import type { SoundCue } from '../../formats/sound-cue.ts';
import type { Viewer } from '../features/feature.ts';
import { Pace } from './pace.ts';
import { RisingTexts, type RisingTextsCheckpoint } from './rising-texts.ts';
import type { Pool } from '../entities/pool.ts';
import { toGround, toPicture, type Projected } from '../../layouts/projection.ts';
import { PoolWord } from '../entities/layout.ts';
import { clamp, log } from '../basics/math.ts';

/** The numbers kept for each living burst. */
export enum BurstValue {
  x,
  y,
  born,
  dies,
  seed,
  tint,
  scale,
  speed,
  count,
  angle,
  length,
}

/** The most bursts that one emitter keeps alive. Further ones are not shown. */
const MAX_BURSTS = 65_536;
/** The most of a game's own events between two snapshots. Further ones are dropped, and counted. */
const MAX_EVENTS = 1024;

/** How one burst differs from its emitter. */
export interface BurstOptions {
  /** 0xRRGGBB. Default: white. */
  tint?: number;
  /** Multiplies the particles' radius and travel. */
  scale?: number;
  /** Multiplies their speed. */
  speed?: number;
  /** Where the middle of its cone points, in radians. */
  angle?: number;
}

/** One emitter's living bursts, oldest first. */
export interface Bursts {
  look: EmitterLook;
  count: number;
  values: Float64Array;
}

export interface EffectsCheckpoint {
  bursts: Record<string, Float64Array>;
  texts: Record<string, RisingTextsCheckpoint>;
  music?: string;
  slow?: Pace['slow'];
}

/** How one playing of a sound differs from the rest. */
export interface SoundOptions {
  /** Where it happens. It is then panned, and fades to nothing within half a view outside the camera's. */
  x?: number;
  y?: number;
  /** The volume, from 0 to 1. */
  volume?: number;
  /** 2 is an octave higher. */
  pitch?: number;
  /** The number of the one player who hears it. Those who share that player's screen do too. */
  player?: number;
}

const PLAIN: BurstOptions & SoundOptions = {};

/** What a game shows and tells without changing its state. None of it is in the hash. */
export class Effects<Emitter extends string = string, Sound extends string = string, Text extends string = string> {
  /** @internal */
  readonly bursts = new Map<string, Bursts>();
  /** @internal */
  readonly risingTexts = new Map<string, RisingTexts>();
  /** @internal The game's events that the view has yet to hear. */
  events: { name: string; payload: unknown }[] = [];
  /** @internal */
  droppedEvents = 0;
  /** @internal */
  readonly pace = new Pace();
  private time = 0;
  private dt = 0;
  private seed = 0;
  /** @internal The music that should be heard. */
  playing?: string;
  /** @internal What the screen shows, where that is not the game's camera's view. A sound is heard from the one in which it is loudest. */
  listeners?: Viewer['sight'][];
  /** @internal Whether the fog keeps a sound at this point from the person. */
  isMuffled?: (x: number, y: number) => boolean;
  /** @internal In a room, the player at this screen. */
  audience?: number;
  private readonly cues: Map<string, SoundCue>;

  /** @internal */
  constructor(
    sounds: readonly string[],
    private readonly viewpoint: () => Viewer['sight'] & Projected,
  ) {
    this.cues = new Map(sounds.map((name) => [name, { name, count: 0, volume: 0, pan: 0, pitch: 1 }]));
  }

  /** Plays a sound. All playings of it between two frames become one, like the loudest and a little louder. */
  sound(sound: Sound, { x, y, volume = 1, pitch = 1, player }: SoundOptions = PLAIN): void {
    const cue = lookUp('sound', sound, this.cues);
    if (player !== undefined && player !== (this.audience ?? player)) return;
    if (x !== undefined && y !== undefined && this.isMuffled?.(x, y)) return;
    const { listeners } = this;
    const own = this.viewpoint();
    let isHeard = false;
    for (let index = 0; index < (listeners?.length ?? 1); index++) {
      const camera = listeners?.[index] ?? own;
      const way = toPicture(own, { x: (x ?? camera.x) - camera.x, y: (y ?? camera.y) - camera.y });
      const across = way.x / camera.width;
      const down = way.y / camera.height;
      const heard = volume * Math.min(1, 2 - 2 * Math.max(Math.abs(across), Math.abs(down)));
      isHeard ||= heard > 0;
      if (!(heard > cue.volume)) continue;
      cue.volume = heard;
      cue.pan = clamp(across, -1, 1);
      cue.pitch = pitch;
    }
    if (isHeard) cue.count++;
  }

  /** Loops a sound until another is chosen, across scenes too. With no name, the music ends. */
  music(sound?: Sound): void {
    this.playing = sound && lookUp('sound', sound, this.cues).name;
  }

  /** Holds this tick on the screen for up to 2 seconds more, to give a hit weight. Input waits meanwhile. */
  hitStop(seconds: number): void {
    this.pace.hitStop(seconds);
  }

  /** Plays at a share of the usual speed, from 0.01 to 1, for some seconds on the screen or until the next call or scene. */
  slowMotion(speed: number, { seconds = Infinity }: { seconds?: number } = {}): void {
    this.pace.slowMotion(speed, seconds);
  }

  /** Throws particles from a point. They move on the GPU, in world time. */
  burst(emitter: Emitter, x: number, y: number, options: BurstOptions = PLAIN): void {
    const bursts = lookUp('emitter', emitter, this.bursts);
    const seed = scramble(this.seed++) >>> 0;
    const least = Math.floor(bursts.look.count[0]);
    this.addBurst(bursts, x, y, options, seed, least + (seed % (Math.floor(bursts.look.count[1]) - least + 1)));
  }

  /** Throws this tick's share of the emitter's `rate`. Call it in every tick for as long as it should flow. */
  stream(emitter: Emitter, x: number, y: number, options: BurstOptions = PLAIN): void {
    const bursts = lookUp('emitter', emitter, this.bursts);
    const seed = scramble(this.seed++) >>> 0;
    const count = Math.floor(Math.min(bursts.look.rate * this.dt, 0xfffe) + seed / 0x100000000);
    if (count > 0) this.addBurst(bursts, x, y, options, scramble(seed) >>> 0, count);
  }

  /** Lets a text, such as a damage number, rise from a point and fade. */
  text(
    style: Text,
    x: number,
    y: number,
    text: string | number,
    { tint = -1, scale = 1 }: { tint?: number; scale?: number } = PLAIN,
  ): void {
    lookUp('text', style, this.risingTexts).add(String(text), x, y, this.time, tint, scale);
  }

  private addBurst(bursts: Bursts, x: number, y: number, options: BurstOptions, seed: number, count: number): void {
    const { tint = 0xffffff, scale = 1, speed = 1, angle = 0 } = options;
    if (bursts.count === MAX_BURSTS) return;
    const at = bursts.count++ * BurstValue.length;
    if (at === bursts.values.length) {
      const grown = new Float64Array(Math.max(at * 2, 16 * BurstValue.length));
      grown.set(bursts.values);
      bursts.values = grown;
    }
    const { values, look } = bursts;
    values[at + BurstValue.x] = x;
    values[at + BurstValue.y] = y;
    values[at + BurstValue.born] = this.time;
    values[at + BurstValue.dies] = this.time + Math.min(look.life, timeToShrinkAway(look, scale));
    values[at + BurstValue.seed] = seed;
    values[at + BurstValue.tint] = tint;
    values[at + BurstValue.scale] = scale;
    values[at + BurstValue.speed] = speed;
    values[at + BurstValue.count] = count;
    values[at + BurstValue.angle] = angle;
  }

  /** Tells the game's view of something, once. The payload is copied between threads. */
  emit(name: string, payload?: unknown): void {
    if (this.events.length < MAX_EVENTS) this.events.push({ name, payload });
    else this.droppedEvents++;
  }

  /** @internal */
  setLook({ emitters, texts }: Look): void {
    for (const look of texts)
      this.risingTexts.set(
        look.name,
        Object.assign(this.risingTexts.get(look.name) ?? new RisingTexts(look), { look }),
      );
    for (const look of emitters) {
      this.bursts.set(look.name, { count: 0, values: new Float64Array(0), ...this.bursts.get(look.name), look });
    }
  }

  /** @internal Lets go of the bursts that have ended by this world time. */
  beginTick(tick: number, time: number, dt: number): void {
    this.time = time;
    this.dt = dt;
    this.pace.beginTick(dt);
    for (const risingTexts of this.risingTexts.values()) risingTexts.expire(time);
    this.seed = scramble(tick);
    for (const bursts of this.bursts.values()) {
      const { values } = bursts;
      const end = bursts.count * BurstValue.length;
      let kept = 0;
      // Each run of living bursts is moved at once.
      for (let at = 0; at < end; at += BurstValue.length) {
        const first = at;
        while (at < end && !(values[at + BurstValue.dies] <= time)) at += BurstValue.length;
        if (kept < first && first < at) values.copyWithin(kept, first, at);
        kept += at - first;
      }
      bursts.count = kept / BurstValue.length;
    }
  }

  /** @internal Lets each entity of a kind that `emits` stream its particles. */
  streamFrom(pools: readonly Pool[]): void {
    const options = { tint: 0, angle: 0 };
    for (const { kind, count, columns, storage } of pools) {
      if (kind.emits === undefined) continue;
      const view = this.viewpoint();
      const [up, foot] = [toGround(view, { x: 0, y: -1 }), view.isometric ? storage.floats[PoolWord.sortOffset] : 0];
      for (let row = 0; row < count; row++) {
        const lift = (storage.heights?.[row] ?? 0) + foot * storage.columns[kind.measure][row];
        options.tint = columns.tint[row];
        options.angle = columns.angle[row];
        this.stream(kind.emits as Emitter, columns.x[row] + up.x * lift, columns.y[row] + up.y * lift, options);
      }
    }
  }

  /** @internal The sounds that the view has yet to hear. */
  pendingSounds(): SoundCue[] {
    return [...this.cues.values()].flatMap((cue) => (cue.count > 0 ? [{ ...cue }] : []));
  }

  /** @internal */
  clearPendingSounds(): void {
    for (const cue of this.cues.values()) cue.count = cue.volume = 0;
  }

  /** @internal Forgets the sounds and events that the view has yet to hear. */
  clearPending(): void {
    this.clearPendingSounds();
    this.events = [];
  }

  /** @internal */
  clearBursts(): void {
    this.pace.restore();
    for (const bursts of this.bursts.values()) bursts.count = 0;
    for (const risingTexts of this.risingTexts.values()) risingTexts.restore();
  }

  /** @internal */
  checkpoint(): EffectsCheckpoint {
    const living = [...this.bursts].map(([name, { values, count }]) => [
      name,
      values.slice(0, count * BurstValue.length),
    ]);
    const texts = [...this.risingTexts].map(([name, risingTexts]) => [name, risingTexts.checkpoint()]);
    return {
      bursts: Object.fromEntries(living),
      texts: Object.fromEntries(texts),
      music: this.playing,
      slow: this.pace.slow,
    };
  }

  /** @internal */
  restore(saved: EffectsCheckpoint): void {
    this.playing = saved.music;
    this.pace.restore(saved.slow);
    this.clearPending();
    for (const [name, risingTexts] of this.risingTexts) risingTexts.restore(saved.texts[name]);
    for (const [name, bursts] of this.bursts) {
      bursts.values = saved.bursts[name]?.slice() ?? new Float64Array(0);
      bursts.count = bursts.values.length / BurstValue.length;
    }
  }
}

function timeToShrinkAway({ goneBelow, radiusKept, radius }: EmitterLook, scale: number): number {
  return goneBelow > 0 && radiusKept < 1 ? log(goneBelow / (radius[1] * scale)) / log(radiusKept) / 60 : Infinity;
}
