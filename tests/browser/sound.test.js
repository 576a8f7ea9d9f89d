import { expect, test } from 'vitest';
import { call, open } from './page.js';

/** Notes each sound that starts or is cut short on the real output, and taps what reaches the speakers. */
const listen = (page) =>
  page.addInitScript(() => {
    window.heard = [];
    const { start, stop } = AudioBufferSourceNode.prototype;
    const { connect } = DynamicsCompressorNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...values) {
      if (this.context instanceof AudioContext) window.heard.push(Object.assign(this, { offset: values[1] }));
      start.apply(this, values);
    };
    AudioBufferSourceNode.prototype.stop = function (...values) {
      this.stopped = true;
      stop.apply(this, values);
    };
    DynamicsCompressorNode.prototype.connect = function (target) {
      window.audio = this.context;
      window.meter = connect.call(this, new AnalyserNode(this.context));
      return connect.call(this, target);
    };
  });

const audioState = (page) => page.evaluate(() => window.audio?.state);
const loudness = (page) =>
  page.evaluate(() => {
    const samples = new Float32Array(2048);
    window.meter.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  });

async function unlocked() {
  const page = await open('game=easel&paused&backend=webgl2', { before: listen });
  await page.keyboard.press('KeyG');
  await expect.poll(() => audioState(page)).toBe('running');
  return page;
}

async function play(page, names, ticks = 1) {
  await call(page, 'send', 'sound', names);
  await call(page, 'step', ticks);
  return page.evaluate(() =>
    window.heard
      .splice(0)
      .map(({ buffer, stopped = false }) => ({ seconds: Number(buffer.duration.toFixed(2)), stopped })),
  );
}

test('5,000 hits in a tick are one voice, 20 different sounds are 16, and a long step is silent', async () => {
  const page = await unlocked();
  expect(await play(page, ['tune'], 30)).toEqual([]);
  expect(await play(page, Array(5000).fill('ding'))).toEqual([{ seconds: 0.2, stopped: false }]);
  const voices = await play(
    page,
    Array.from({ length: 20 }, (_, index) => `hum${index}`),
  );
  expect([voices.length, voices.filter(({ stopped }) => !stopped).length]).toEqual([20, 16]);
});

test('music loops its notes, mute silences it, and a gesture brings sound back after an interruption', async () => {
  const page = await unlocked();
  await call(page, 'send', 'music', 'tune');
  await call(page, 'resume');
  await expect.poll(() => loudness(page)).toBeGreaterThan(0.02);
  const music = await page.evaluate(() => {
    const [{ loop, buffer }] = window.heard;
    const quarter = (index) =>
      buffer.getChannelData(0).subarray((index * buffer.length) / 4, ((index + 1) * buffer.length) / 4);
    const hertz = (samples) => samples.filter((sample, at) => sample > 1e-4 && samples[at - 1] <= 1e-4).length * 4;
    return { loop, pitches: [0, 1, 2, 3].map((index) => Math.round(hertz(quarter(index)) / 20) * 20) };
  });
  expect(music).toEqual({ loop: true, pitches: [440, 440, 0, 880] });

  await page.evaluate(() => window.audio.suspend());
  await page.mouse.click(400, 400);
  await expect.poll(() => audioState(page)).toBe('running');
  await page.evaluate(() => (emberfield.sound.muted = true));
  await expect.poll(() => page.evaluate(() => emberfield.sound.output.master.gain.value)).toBeLessThan(1e-4);
  await call(page, 'dispose');
  await expect.poll(() => audioState(page)).toBe('closed');
});

test("with no `userActivation`, and a sound that can't be decoded, the game starts and plays the rest", async () => {
  const before = async (page) => (
    await listen(page),
    page.addInitScript(() => delete Navigator.prototype.userActivation)
  );
  const page = await open('game=easel&paused&backend=webgl2', { before });
  await play(page, ['ding']);
  expect(await audioState(page)).toBeUndefined();
  await page.keyboard.press('KeyG');
  await expect.poll(() => audioState(page)).toBe('running');
  await call(page, 'send', 'music', 'mute');
  expect(await play(page, ['mute', 'ding'])).toEqual([{ seconds: 0.2, stopped: false }]);
});

test('music and a long sound wait through a pause, a restart ends the sound, and sixteen at once stay below full scale', async () => {
  const page = await unlocked();
  const started = () =>
    page.evaluate(() => window.heard.map(({ loop, offset, stopped = false }) => ({ loop, offset, stopped })));
  const audioTime = () => page.evaluate(() => window.audio.currentTime);
  await page.evaluate(() => {
    const buffer = new AudioBuffer({ length: 8000 * 60, sampleRate: 8000 });
    buffer.getChannelData(0).forEach((_, at, samples) => (samples[at] = Math.sin(at / 4)));
    const { sound } = emberfield;
    sound.replace(new Map([...sound.sounds.keys()].map((name) => [name, { buffer, volume: 1 }])));
    sound.volume = 1;
  });
  await call(page, 'resume');
  await call(page, 'send', 'music', 'tune');
  await call(page, 'send', 'sound', ['ding']);
  await expect.poll(started).toHaveLength(2);
  await expect.poll(() => loudness(page)).toBeGreaterThan(0.2);
  await call(page, 'pause');
  await expect.poll(async () => (await started()).every(({ stopped }) => stopped)).toBe(true);
  const pausedAt = await audioTime();
  await expect.poll(audioTime, { timeout: 10_000 }).toBeGreaterThan(pausedAt + 0.5);
  await call(page, 'resume');
  await expect.poll(started).toHaveLength(4);
  expect((await started()).slice(2).map(({ offset }) => offset > 0 && offset <= pausedAt)).toEqual([true, true]);

  await call(
    page,
    'send',
    'sound',
    Array.from({ length: 15 }, (_, index) => `hum${index}`),
  );
  await expect.poll(() => loudness(page)).toBeGreaterThan(0.7);
  expect(await loudness(page)).toBeLessThan(1);
  await call(page, 'restart');
  await expect.poll(async () => (await started()).every(({ stopped }) => stopped)).toBe(true);
});

test('the press that unlocks sound is heard when the device opens late', async () => {
  const late = () => {
    const { resume } = AudioContext.prototype;
    Object.defineProperty(AudioContext.prototype, 'state', { get: () => (window.isOpen ? 'running' : 'suspended') });
    AudioContext.prototype.resume = function () {
      return new Promise((open) => (window.openDevice = open)).then(() => ((window.isOpen = true), resume.call(this)));
    };
    performance.now = () => 0; // however slow this machine is, the device is not taken to have failed
  };
  const page = await open('game=easel&paused&backend=webgl2', {
    before: async (page) => (await listen(page), page.addInitScript(late)),
  });
  await page.keyboard.press('KeyG');
  expect(await play(page, ['ding'])).toEqual([{ seconds: 0.2, stopped: false }]);
});
