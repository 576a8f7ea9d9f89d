import { element, mount, optionsFromUrl, setText, showFailure, type Player } from 'emberfield/player';
import { findLimit, limitOf, type Trial, type Verdict } from './bench-search.ts';
import { catalog } from './catalog.ts';

const SCENES = { crowd: 'colliding bodies', sprites: 'turning sprites' };
const SETTLE_MS = 400;
const MEASURE_MS = 1200;
/** Where drawing is the limit, threads show only in the tick. So that is also measured at this count, which is large enough for them. */
const COMPARED = 100_000;

/** The numbers of threads to try: one, and then all the cores but the page's, or both of two. */
const THREADS = [
  1,
  ...(crossOriginIsolated && navigator.hardwareConcurrency > 1
    ? [Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 16)]
    : []),
];

const onThreads = (threads: number) => (threads > 1 ? `${threads} threads` : 'one thread');
const counted = (count: number) => count.toLocaleString('en-US');

/** Finds how many entities this machine runs at 60 frames a second. */
export function showBench(page: HTMLElement): void {
  const container = element('div', { class: 'game' });
  const verdict = element('div', { class: 'verdict', role: 'status' });
  const progress = element('p');
  const trials = element('tbody');
  const head = element(
    'tr',
    {},
    ...['threads', 'count', 'frames a second', 'tick', ''].map((name) => element('th', {}, name)),
  );
  const buttons = Object.entries(SCENES).map(([scene, things]) => {
    const button = element('button', { type: 'button' }, `Measure ${things}`);
    button.addEventListener('click', () => void measure(scene, things));
    return button;
  });
  const about =
    'This raises the count until your machine drops below 60 frames a second. It does so on one thread, and then on all. Keep the tab in front; it takes a minute or two.';
  const panel = element(
    'aside',
    { class: 'bench' },
    element('h1', {}, 'How many can your machine run?'),
    element('p', {}, about),
    element('nav', {}, ...buttons),
    verdict,
    element('table', {}, element('thead', {}, head), trials),
  );
  const bar = element(
    'header',
    { class: 'bar' },
    element('a', { href: './', class: 'home' }, 'Emberfield'),
    element('strong', {}, 'Benchmark'),
  );
  page.append(element('main', { class: 'play' }, bar, element('div', { class: 'row' }, container, panel)));
  document.title = 'Benchmark · Emberfield';

  let player: Player | undefined;
  async function measureOn(threads: number, scene: string, things: string): Promise<(Node | string)[]> {
    player?.dispose();
    container.replaceChildren();
    const { backend } = optionsFromUrl(location.search);
    const view = await catalog.get('stress')!.loadView();
    const running = (player = await mount(container, view, {
      scene,
      backend,
      threads,
      seed: 1,
      set: ['size=4'],
      paused: true,
    }));
    async function attempt(count: number): Promise<Trial> {
      setText(progress, `Trying ${counted(count)} ${things} on ${onThreads(threads)}…`);
      const trial = await runTrial(running, count);
      const cells = [
        String(running.stats().threads),
        counted(count),
        trial.framesPerSecond.toFixed(0),
        `${trial.tickMs.toFixed(1)} ms`,
        limitOf(trial) ? 'too slow' : 'kept up',
      ];
      trials.prepend(element('tr', {}, ...cells.map((cell) => element('td', {}, cell))));
      return trial;
    }
    const result = await findLimit(attempt);
    const { tickMs } = await attempt(COMPARED);
    await running.pause();
    const { threads: used, backend: drawn } = running.stats();
    const simulation = ` Simulating ${counted(COMPARED)} takes ${tickMs.toFixed(1)} ms a tick on ${onThreads(used)}.`;
    return [...describe(result, things, threads, drawn === 'webgpu' ? 'WebGPU' : 'WebGL2'), simulation];
  }

  async function measure(scene: string, things: string): Promise<void> {
    for (const button of buttons) button.disabled = true;
    trials.replaceChildren();
    verdict.replaceChildren(progress);
    try {
      for (const threads of THREADS) progress.before(element('p', {}, ...(await measureOn(threads, scene, things))));
      setText(
        progress,
        crossOriginIsolated ? '' : 'This page is not cross-origin isolated, so it has only one thread.',
      );
    } catch (error) {
      container.replaceChildren();
      verdict.replaceChildren();
      showFailure(container, error);
    }
    for (const button of buttons) button.disabled = false;
  }
}

function describe(
  { best, failed, limit }: Verdict,
  things: string,
  threads: number,
  backend: string,
): (Node | string)[] {
  const headline = best
    ? `${counted(best.count)} ${things} at 60 frames a second`
    : `Not even ${counted(failed?.count ?? 0)} at 60 frames a second`;
  const reasons = {
    tick: 'The limit was the tick: the simulation ran out of time first.',
    drawing: 'The limit was the drawing: the simulation had time to spare.',
  };
  return [
    element('strong', {}, headline),
    `With ${onThreads(threads)} allowed. ${limit ? reasons[limit] : 'That is the most that this scene allows.'} Drawn with ${backend}.`,
  ];
}

/** A hidden tab draws nothing, so a measurement that was hidden starts again. */
async function runTrial(player: Player, count: number): Promise<Trial> {
  await player.set('count', count);
  await player.restart();
  await player.resume();
  return new Promise((resolve) => {
    let [start, frames, ticks] = [performance.now() + SETTLE_MS, [] as number[], [] as number[]];
    const again = () => ([start, frames, ticks] = [performance.now() + SETTLE_MS, [], []]);
    document.addEventListener('visibilitychange', again);
    const stop = player.onFrame(({ isNew }) => {
      const now = performance.now();
      if (now < start) return;
      frames.push(now);
      if (isNew) ticks.push(player.stats().tickMs);
      if (now - frames[0] < MEASURE_MS || ticks.length === 0) return;
      stop();
      document.removeEventListener('visibilitychange', again);
      resolve({
        count,
        framesPerSecond: ((frames.length - 1) / (now - frames[0])) * 1000,
        tickMs: ticks.sort((a, b) => a - b)[ticks.length >> 1],
      });
    });
  });
}
