import type { ConfigValues } from '../../engine/config/values.ts';
import type { SourceFile } from '../../engine/formats/source-file.ts';
import { readTuning } from '../../engine/formats/tuning.ts';
import type { GameDescription } from '../../engine/protocol/service.ts';
import { Document } from '../documents/document.ts';
import type { History } from '../documents/history.ts';

/** The project's tuning file being edited. */
export class TuningDocument extends Document<{ config: ConfigValues }> {
  /** Throws an InputError if the file is not a valid tuning. */
  constructor(file: SourceFile, game: GameDescription, history: History) {
    super(file, { lists: [], read: (source) => ({ config: readTuning(source, game.settings) }) }, history);
  }
}
