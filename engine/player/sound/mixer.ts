import type { SoundCue } from '../../formats/sound-cue.ts';
import type { TimedSnapshot } from '../../protocol/snapshot.ts';
import { Stored } from '../../page/storage.ts';

/** The most sounds at once, in all and of one name. */
const MAX_VOICES = 16;
const MAX_OF_ONE = 4;
/** Two playings that are closer than this many seconds would only buzz. */
const LEAST_GAP = 0.045;
/** Leaves room for several sounds to add up. */
const HEADROOM = 0.34;
/** It acts only near full scale, and holds sixteen sounds at their loudest below that. */
const LIMITER = { threshold: -4, knee: 0, ratio: 20, attack: 0.001 };
/** The sounds of this many milliseconds wait for a device that is opening. */
const OPENING_MS = 1000;

/** A sound, how loud, where, how fast, and from how many seconds into it. */
interface Take {
  name: string;
  level: number;
  pan: number;
  playbackRate: number;
  offset: number;
  loop?: boolean;
}

interface Playing extends Take {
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
  /** What a pause has stopped, to go on from where it was. */
  private held?: Take[];
  private heldMusic?: Take;
  /** When the device was last asked to open, until it has. */
  private askedAt?: number;
  private seen = { loads: 0, tick: 0 };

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
  play({ sounds, music, running, dt, state, loads, tick }: TimedSnapshot): void {
    if (!this.output && sounds.length > 0) this.wake(); // a gamepad's press is a gesture with no event
    if (loads !== this.seen.loads || tick < this.seen.tick) this.endVoices();
    this.seen = { loads, tick };
    if (!this.output || (this.output.context.state !== 'running' && !this.isOpening)) return;
    this.holdVoices(!running || state === 'paused');
    for (const cue of sounds) if (this.sounds.has(cue.name)) this.playCue(cue, this.output.context.currentTime);
    this.playMusic(this.sounds.has(music!) ? music : undefined, !running ? 0 : dt > 0 ? 1 : 0.35);
  }

  private get isOpening(): boolean {
    return performance.now() - this.askedAt! < OPENING_MS;
  }

  private endVoices(): void {
    for (const voice of this.voices) this.end(voice, 0.05);
    this.held &&= [];
  }

  /** Only those that were playing as a pause began are held. */
  private holdVoices(isPaused: boolean): void {
    if (isPaused) this.held ??= this.voices.map((voice) => this.hold(voice));
    else for (const take of this.held ?? []) if (this.sounds.has(take.name)) this.addVoice(take);
    if (!isPaused) this.held = undefined;
  }

  private hold(playing: Playing): Take {
    const { source, startedAt, offset, playbackRate, loop } = playing;
    const played = offset + (source.context.currentTime - startedAt) * playbackRate;
    this.end(playing, 0.01);
    return { ...playing, offset: loop ? played % source.buffer!.duration : played };
  }

  private wake(isGesture = false): void {
    // Firefox before 120 and Safari before 16.4 have no `userActivation`.
    this.hasHadGesture ||= navigator.userActivation?.hasBeenActive ?? isGesture;
    if (this.sounds.size === 0 || document.hidden || !this.hasHadGesture) return;
    if (!this.output) {
      const context = new AudioContext();
      const master = new GainNode(context, { gain: 0 });
      master.connect(new DynamicsCompressorNode(context, LIMITER)).connect(context.destination);
      this.output = { context, master };
      this.applyLevels();
    }
    const { context } = this.output;
    if (context.state === 'running') return;
    if (this.askedAt !== undefined && !this.isOpening) this.endVoices();
    this.askedAt = performance.now();
    void context.resume().then(() => (this.askedAt = undefined));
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
    this.addVoice({ name, level: volume * crowd, pan, playbackRate: pitch, offset: 0 });
  }

  private addVoice(take: Take): void {
    const voice = this.start(take);
    voice.source.onended = () => (this.voices = this.voices.filter((other) => other !== voice));
    this.voices.push(voice);
  }

  /** The music is softer while the world is frozen, and waits while the clock is stopped. */
  private playMusic(name: string | undefined, level: number): void {
    if (this.music && name !== this.music.name) this.music = void this.end(this.music, 0.2);
    if (this.music && level === 0) [this.heldMusic, this.music] = [this.hold(this.music), undefined];
    if (name !== this.heldMusic?.name) this.heldMusic = undefined;
    if (name === undefined || level === 0 || level === this.music?.level) return;
    this.music ??= this.start({
      name,
      level: 0,
      pan: 0,
      playbackRate: 1,
      offset: this.heldMusic?.offset ?? 0,
      loop: true,
    });
    const { gain, context } = this.music.gain;
    gain.setTargetAtTime((this.music.level = level) * this.sounds.get(name)!.volume, context.currentTime, 0.15);
  }

  private start(take: Take): Playing {
    const { name, level, pan, playbackRate, offset, loop } = take;
    const { context, master } = this.output!;
    const { buffer, volume } = this.sounds.get(name)!;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate, loop });
    const gain = new GainNode(context, { gain: offset > 0 ? 0 : level * volume });
    if (offset > 0) gain.gain.setTargetAtTime(level * volume, context.currentTime, 0.005);
    source.connect(gain).connect(new StereoPannerNode(context, { pan })).connect(master);
    source.start(0, offset);
    return { ...take, startedAt: context.currentTime, source, gain };
  }

  /** Fades it out, because a cut would click. */
  private end(playing: Playing, fade: number): void {
    const { source, gain } = playing;
    gain.gain.setTargetAtTime(0, gain.context.currentTime, fade);
    source.stop(gain.context.currentTime + fade * 5);
    this.voices = this.voices.filter((other) => other !== playing);
  }
}
