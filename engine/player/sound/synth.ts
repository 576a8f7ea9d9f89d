import type { SoundDefinition, Voice } from '../../assets/definition.ts';
import { InputError, quote } from '../../config/input-error.ts';

const SAMPLE_RATE = 44_100;
const MAX_SECONDS = 300;
const SEMITONES: Record<string, number> = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };

interface Note {
  hertz: number;
  start: number;
  seconds: number;
}

/** Decodes or synthesises every sound of a game, and leaves out those that this browser can't decode. None of this needs a gesture. */
export async function loadSounds(
  sounds: Record<string, SoundDefinition>,
  bytes: ReadonlyMap<string, Uint8Array<ArrayBuffer>>,
): Promise<Map<string, { buffer: AudioBuffer; volume: number }>> {
  const loading = Object.entries(sounds).map(async ([name, sound]) => {
    const buffer = await ('file' in sound
      ? (await import('./decode.ts')).decode([sound.file].flat(), bytes)
      : synthesize(name, sound.voices));
    return buffer ? [[name, { buffer, volume: sound.volume ?? 1 }] as const] : [];
  });
  return new Map((await Promise.all(loading)).flat());
}

function notesOf(name: string, { pitch, seconds, delay = 0 }: Voice): { notes: Note[]; end: number } {
  if (typeof pitch === 'number') return { notes: [{ hertz: pitch, start: delay, seconds }], end: delay + seconds };
  const notes: Note[] = [];
  const steps = pitch.trim().split(/\s+/);
  steps.forEach((step, index) => {
    if (step === '-' && notes.length > 0) notes[notes.length - 1].seconds += seconds;
    if (step === '-' || step === '.') return;
    const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(step) ?? [];
    if (!letter)
      throw new InputError(
        `sound "${name}": ${quote(step)} is no note. Write C4, F#3 or Bb5, - to hold, or . to rest.`,
      );
    const semitone = SEMITONES[letter] + (accidental === '#' ? 1 : accidental ? -1 : 0) + (Number(octave) - 4) * 12;
    notes.push({ hertz: 440 * 2 ** (semitone / 12), start: delay + index * seconds, seconds });
  });
  return { notes, end: delay + steps.length * seconds };
}

/** Each voice is one source that runs throughout, so the cost follows the length and not the number of notes. */
function synthesize(name: string, voices: readonly Voice[]): Promise<AudioBuffer> {
  const tunes = voices.map((voice) => notesOf(name, voice));
  const length = Math.max(...tunes.map(({ end }) => end));
  if (!(length > 0 && length <= MAX_SECONDS))
    throw new InputError(`sound "${name}" must last above 0 and up to ${MAX_SECONDS} s.`);
  const context = new OfflineAudioContext(1, Math.ceil(length * SAMPLE_RATE), SAMPLE_RATE);
  voices.forEach(({ wave, slide = 1, attack = 0.005, volume = 1, lowpass = 20_000 }, index) => {
    const { output, frequency } = startSource(context, wave);
    const envelope = new GainNode(context, { gain: 0 });
    output
      .connect(new BiquadFilterNode(context, { frequency: lowpass }))
      .connect(envelope)
      .connect(context.destination);
    for (const { hertz, start, seconds } of tunes[index].notes) {
      const end = start + seconds * 0.999;
      const peak = start + Math.min(attack, seconds / 2);
      frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(hertz * slide, end);
      envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, peak);
      envelope.gain.linearRampToValueAtTime(volume * 0.35, peak + (end - peak) * 0.35).linearRampToValueAtTime(0, end);
    }
  });
  return context.startRendering();
}

function startSource(context: BaseAudioContext, wave: Voice['wave']): { output: AudioNode; frequency: AudioParam } {
  if (wave !== 'noise') {
    const oscillator = new OscillatorNode(context, { type: wave });
    oscillator.start();
    return { output: oscillator, frequency: oscillator.frequency };
  }
  const buffer = context.createBuffer(1, SAMPLE_RATE, SAMPLE_RATE);
  buffer.copyToChannel(
    Float32Array.from({ length: SAMPLE_RATE }, () => Math.random() * 4 - 2),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer, loop: true });
  const band = new BiquadFilterNode(context, { type: 'bandpass', Q: 0.8 });
  noise.start();
  return { output: noise.connect(band), frequency: band.frequency };
}
