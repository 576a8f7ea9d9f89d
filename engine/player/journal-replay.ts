import { defaultsOf } from '../config/values.ts';
import { hashOf } from '../formats/hash.ts';
import { writeReplay } from '../history/recording/replay-file.ts';
import { readTuning } from '../formats/tuning.ts';
import type { PlayerHost } from './player-parts.ts';

/** The run's replay with no worker to ask. It goes on for a second past the last snapshot, into the tick that failed. */
export function journalReplay({ game, loop, parts }: PlayerHost): string {
  const { files, recording } = loop.journal.handover(parts.files.manifest);
  return writeReplay({
    ...recording,
    end: recording.end + game.tickRate,
    game: game.name,
    arithmetic: loop.journal.run.arithmetic,
    assets: hashOf(files.manifest),
    config: { ...defaultsOf(game.settings), ...(files.tuning && readTuning(files.tuning, game.settings)) },
    scenes: Object.fromEntries(
      [recording.start.scene, loop.tuning.scene].map((name) => [name, files.scenes.get(name)!.text]),
    ),
  });
}
