import { existsSync, readFileSync, statSync } from 'node:fs';
import { readGameFiles } from '../assets/game-files.ts';
import { InputError } from '../config/input-error.ts';
import { summarize, type TickTiming, type TimingSummary } from '../profile/timings.ts';
import type { EntityRow, RunOptions } from '../protocol/service.ts';
import { bundleGame, findGame } from '../testing/bundle.ts';
import { diskFolder } from '../testing/disk-folder.ts';

export interface RunRequest extends RunOptions {
  game: string;
  ticks: number;
  dump?: string;
}

export interface RunReport extends TimingSummary {
  ticks: number;
  hash: string;
  state: string;
  entities: number;
  kinds: Record<string, number>;
  rows?: EntityRow[];
}

/** Runs a game with no browser. Each tick's snapshot is packed, as it would be for a screen. */
export async function run(request: RunRequest, warn: (message: string) => void): Promise<RunReport> {
  const folder = findGame(request.game);
  const { game, Runner } = await bundleGame(folder);
  const { files } = await readGameFiles(diskFolder(folder), game.assets);
  const { scene, dump } = request;
  if (scene !== undefined && !files.scenes.has(scene) && /[\\/.]/.test(scene)) {
    if (!existsSync(scene) || statSync(scene).isDirectory()) throw new InputError(`${scene}: there is no such file.`);
    files.scenes.set(scene, { path: scene, text: readFileSync(scene, 'utf8') });
  }

  const runner = new Runner(game, files, request);
  if (dump !== undefined) runner.simulation.world.poolNamed(dump); // a wrong name should not wait for a long run
  const timings: TickTiming[] = [];
  let snapshot = runner.snapshot(new ArrayBuffer(0), { zoom: 1 });
  for (let tick = 0; tick < request.ticks; tick++) {
    runner.tick();
    snapshot = runner.snapshot(snapshot.buffer, { zoom: 1 });
    timings.push(...snapshot.timings);
  }

  const pools = Object.entries(snapshot.kinds);
  for (const [kind, { refused, capacity }] of pools) {
    if (refused > 0) warn(`${refused} spawns of ${kind} failed, because its capacity is ${capacity}.`);
  }
  if (snapshot.contactOverflow > 0)
    warn(`${snapshot.contactOverflow} bodies went unchecked, because a contact list was full.`);
  return {
    ticks: snapshot.tick,
    hash: runner.simulation.hash(),
    state: snapshot.state,
    entities: pools.reduce((sum, [, { count }]) => sum + count, 0),
    kinds: Object.fromEntries(pools.map(([kind, { count }]) => [kind, count])),
    ...summarize(timings),
    rows: dump === undefined ? undefined : runner.entities(dump),
  };
}
