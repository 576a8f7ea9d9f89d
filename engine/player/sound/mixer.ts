import type { SoundCue } from '../../formats/sound-cue.ts';
import type { TimedSnapshot } from '../../protocol/snapshot.ts';
import { Stored } from '../../page/storage.ts';

/** The most sounds at once, in all and of one name. */
const MAX_VOICES = 16;
const MAX_OF_ONE = 4;
/** Two playings that are closer than this many seconds would only buzz. */
const LEAST_GAP = 0.045;
/** Leaves room for several sounds to add up. */
const HEADROOM = 0.4;

interface Playing {
  name: string;
  startedAt: number;
  source: AudioBufferSourceNode;
  gain: GainNode;
}

const FIRST_LEVELS = { volume: 0.8, muted: false };

const areLevels = ({ volume, muted }: { volume: number; muted: boolean }) =>
  Number.isFinite(volume) && volume >= 0 && volume <= 1 && typeof muted === 'boolean';

/** Plays a game's sounds and music. Browsers allow that only after a gesture, and may take it back at any time. */
export class Mixer {
  private readonly levels = new Stored('sound', areLevels, FIRST_LEVELS);
  private hasHadGesture = false;
  private output?: { context: AudioContext; master: GainNode };
  private voices: Playing[] = [];
  private music?: Playing;
  private musicLevel = 0;

  /** @internal */
  constructor(
    private sounds: ReadonlyMap<string, { buffer: AudioBuffer; volume: number }>,
    signal: AbortSignal,
  ) {
    for (const type of ['keydown', 'pointerdown', 'pointerup'])
      addEventListener(type, () => this.wake(true), { capture: true, signal });
    document.addEventListener(
      'visibilitychange',
      () => (document.hidden ? void this.output?.context.suspend() : this.wake()),
      { signal },
    );
    signal.addEventListener('abort', () => void this.output?.context.close());
  }

  /** @internal For sound files that changed. */
  replace(sounds: Mixer['sounds']): void {
    this.sounds = sounds;
  }

  /** The volume, from 0 to 1. It is kept in the browser, for all games. */
  get volume(): number {
    return this.levels.value.volume;
  }

  set volume(volume: number) {
    this.levels.value = { muted: this.muted, volume: Math.min(Math.max(volume, 0), 1) || 0 };
    this.applyLevels();
  }

  /** Silence, without losing the volume. */
  get muted(): boolean {
    return this.levels.value.muted;
  }

  set muted(muted: boolean) {
    this.levels.value = { volume: this.volume, muted };
    this.applyLevels();
  }

  /** Goes back to the volume that a first visit has. */
  reset(): void {
    this.levels.value = FIRST_LEVELS;
    this.applyLevels();
  }

  /** @internal Sounds that come while the browser forbids them are dropped, not saved up. */
  play({ sounds, music, running, dt }: TimedSnapshot): void {
    if (!this.output && sounds.length > 0) this.wake(); // a gamepad's press is a gesture with no event
    if (this.output?.context.state !== 'running') return;
    for (const cue of sounds) if (this.sounds.has(cue.name)) this.playCue(cue, this.output.context.currentTime);
    this.playMusic(this.sounds.has(music!) ? music : undefined, !running ? 0 : dt > 0 ? 1 : 0.35);
  }

  private wake(isGesture = false): void {
    // Firefox before 120 and Safari before 16.4 have no `userActivation`.
    this.hasHadGesture ||= navigator.userActivation?.hasBeenActive ?? isGesture;
    if (this.sounds.size === 0 || document.hidden || !this.hasHadGesture) return;
    if (!this.output) {
      const context = new AudioContext();
      const master = new GainNode(context, { gain: 0 });
      master.connect(new DynamicsCompressorNode(context, { threshold: -12, ratio: 12 })).connect(context.destination);
      this.output = { context, master };
      this.applyLevels();
    }
    if (this.output.context.state !== 'running') void this.output.context.resume();
  }

  private applyLevels(): void {
    const { context, master } = this.output ?? {};
    master?.gain.setTargetAtTime(this.muted ? 0 : this.volume ** 2 * HEADROOM, context?.currentTime ?? 0, 0.01);
  }

  private playCue({ name, count, volume, pan, pitch }: SoundCue, now: number): void {
    const alike = this.voices.filter((voice) => voice.name === name);
    if (alike.some(({ startedAt }) => now - startedAt < LEAST_GAP)) return;
    if (alike.length >= MAX_OF_ONE) this.end(alike[0], 0.01);
    else if (this.voices.length >= MAX_VOICES) this.end(this.voices[0], 0.01);
    const crowd = Math.min(1 + Math.log10(count) / 4, 1.5);
    const voice = this.start(name, volume * crowd, { playbackRate: pitch }, pan);
    voice.source.onended = () => (this.voices = this.voices.filter((other) => other !== voice));
    this.voices.push(voice);
  }

  /** The music is softer while the world is frozen, and silent while the clock is stopped. */
  private playMusic(name: string | undefined, level: number): void {
    if (name !== this.music?.name) {
      if (this.music) this.end(this.music, 0.2);
      this.music = name === undefined ? undefined : this.start(name, 0, { loop: true }, 0);
      this.musicLevel = 0;
    }
    if (!this.music || level === this.musicLevel) return;
    this.musicLevel = level;
    const { gain, context } = this.music.gain;
    gain.setTargetAtTime(level * this.sounds.get(this.music.name)!.volume, context.currentTime, 0.15);
  }

  private start(name: string, level: number, options: AudioBufferSourceOptions, pan: number): Playing {
    const { context, master } = this.output!;
    const { buffer, volume } = this.sounds.get(name)!;
    const source = new AudioBufferSourceNode(context, { buffer, ...options });
    const gain = new GainNode(context, { gain: level * volume });
    source.connect(gain).connect(new StereoPannerNode(context, { pan })).connect(master);
    source.start();
    return { name, startedAt: context.currentTime, source, gain };
  }

  /** Fades it out, because a cut would click. */
  private end(playing: Playing, fade: number): void {
    const { source, gain } = playing;
    gain.gain.setTargetAtTime(0, gain.context.currentTime, fade);
    source.stop(gain.context.currentTime + fade * 5);
    this.voices = this.voices.filter((other) => other !== playing);
  }
}
