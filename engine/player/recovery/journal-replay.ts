import { defaultsOf } from '../../config/values.ts';
import { hashOf } from '../../formats/hash.ts';
import { writeReplay } from '../../history/recording/replay-file.ts';
import { readTuning } from '../../formats/tuning.ts';
import type { RunPort } from '../game-port.ts';
import type { Journal } from '../run/journal.ts';

/** The run's replay with no worker to ask. It goes on for a second past the last snapshot, into the tick that failed. */
export function journalReplay({ game, config, files: { manifest } }: RunPort, journal: Journal): string {
  const { files, recording } = journal.handover(manifest);
  return writeReplay({
    ...recording,
    end: recording.end + game.tickRate,
    game: game.name,
    arithmetic: journal.run.arithmetic,
    assets: hashOf(files.manifest),
    config: { ...defaultsOf(game.settings), ...(files.tuning && readTuning(files.tuning, game.settings)) },
    scenes: Object.fromEntries(
      [recording.start.scene, config.scene].map((name) => [name, files.scenes.get(name)!.text]),
    ),
  });
}
