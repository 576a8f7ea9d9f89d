import { defaultsOf } from '../config/values.ts';
import { hashOf } from '../formats/hash.ts';
import { writeReplay } from '../formats/replay.ts';
import { readTuning } from '../formats/tuning.ts';
import type { Player } from './player.ts';

/** The run's replay with no worker to ask. It goes on for a second past the last snapshot, into the tick that failed. */
export function journalReplay({ game, loop, parts }: Player): string {
  const { files, recording } = loop.journal.handover(parts.files.manifest);
  return writeReplay({
    ...recording,
    end: recording.end + game.tickRate,
    game: game.name,
    assets: hashOf(files.manifest),
    config: { ...defaultsOf(game.settings), ...(files.tuning && readTuning(files.tuning, game.settings)) },
    scenes: Object.fromEntries(
      [recording.start.scene, loop.tuning.scene].map((name) => [name, files.scenes.get(name)!.text]),
    ),
  });
}
