// All about one settler, whom the camera can follow.
import { drawMarks, element, setText, type OwnCamera, type Player, type SeenEntity } from 'emberfield/player';
import type { Point } from 'emberfield/sim';
import { GOODS, JOBS, type JobName } from '../kinds.ts';
import { button, part } from './parts.ts';

const NEEDS = ['fed', 'warm', 'health'] as const;

const DOINGS: Record<Exclude<JobName, 'none'>, string> = {
  fell: 'Fell a tree',
  mine: 'Break stone',
  sow: 'Sow a field',
  reap: 'Reap a field',
  gather: 'Search the woods',
  fetch: 'Fetch from the store',
  stow: 'Carry it to the store',
  deliver: 'Bring it to the site',
  build: 'Build',
  stoke: 'Bring it to the hearth',
  douse: 'Put out the fire',
  eat: 'Eat',
  rest: 'Rest at home',
};

interface Settler extends Record<(typeof NEEDS)[number] | 'x' | 'y' | 'vx' | 'vy' | 'toX' | 'toY' | 'home', number> {
  name: string;
  bag: number[];
  jobs: number[];
}

/** Returns the function that shows whoever is drawn at a point, or nobody. */
export function settlerCard(player: Player, camera: OwnCamera, root: HTMLElement): (point: Point) => void {
  const [name, bag, home, jobs] = [element('h3'), element('p'), element('p'), element('ol')];
  const meters = NEEDS.map(() => element('meter', { low: '0.25', high: '0.4', optimum: '1' }));
  const follow = button(player, 'Follow', () => setFollowing(!following));
  const close = button(player, 'Close', () => choose());
  const needs = part('needs', ...NEEDS.map((need, at) => element('label', {}, need, meters[at])));
  const card = root.appendChild(
    part('card', element('div', {}, name, needs, home), element('div', {}, bag, jobs, follow, close)),
  );
  let settler: Settler | undefined;
  let house: Point | undefined;
  /** While it follows: where it last put the camera. */
  let following: OwnCamera['sight'] | undefined;
  let stopWatching = () => {};

  function setFollowing(isOn: boolean): void {
    following = isOn ? camera.sight : undefined;
    follow.ariaPressed = String(isOn);
  }

  function choose(handle?: number): void {
    stopWatching();
    show();
    if (handle) stopWatching = player.watch(handle, show);
  }

  function show(seen?: SeenEntity): void {
    const earlier = settler;
    settler = seen?.fields as Settler | undefined;
    card.hidden = !settler;
    if (!settler) return setFollowing(false);
    if (settler.home !== earlier?.home) findHome(settler.home);
    const carried = GOODS.flatMap((good, at) => (settler!.bag[at] ? `${settler!.bag[at]} ${good}` : []));
    const doings = Array.from(settler.jobs, (job) => DOINGS[JOBS[job] as keyof typeof DOINGS]).filter(Boolean);
    setText(name, settler.name);
    setText(home, settler.home ? 'Lives in the ringed house.' : 'Has no home.');
    setText(bag, `Carries ${carried.join(' and ') || 'nothing'}.`);
    NEEDS.forEach((need, at) => (meters[at].value = settler![need]));
    if (jobs.textContent !== doings.join('')) jobs.replaceChildren(...doings.map((doing) => element('li', {}, doing)));
  }

  function findHome(handle: number): void {
    house = undefined;
    if (!handle) return;
    const stop = player.watch(handle, (seen) => {
      if (settler?.home === handle) house = seen?.fields as Point | undefined;
      stop();
    });
  }

  drawMarks(player, (marks, { snapshot, behind }) => {
    if (!settler) return;
    const [x, y] = [settler.x - settler.vx * snapshot.dt * behind, settler.y - settler.vy * snapshot.dt * behind];
    const ink = { tint: 0xffd45e, width: marks.pixel * 2 };
    marks.ring('signs', x, y, 9, ink);
    marks.line('signs', x, y, settler.toX, settler.toY, { ...ink, alpha: 0.4 });
    if (house) marks.ring('signs', house.x, house.y, 52, { ...ink, alpha: 0.7 });
    // Whoever moves the camera has had enough of following.
    const { sight } = camera;
    const isPanned = following?.width === sight.width && (following.x !== sight.x || following.y !== sight.y);
    if (isPanned) setFollowing(false);
    if (!following) return;
    camera.moveTo({ x, y });
    following = camera.sight;
  });

  choose();
  return (point) => void player.pick(point, { kinds: ['settler'] }).then((picked) => choose(picked?.handle));
}
