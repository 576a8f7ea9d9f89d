// What reads and checks scenes and tunings, and carries out edits. A built game has its own files read already, and fetches this
// only for other files or an editor.
import type { GameFiles } from '../../assets/game-files.ts';
import { readScene } from '../../formats/read-scene.ts';
import type { Scene } from '../../formats/scene.ts';
import type { SourceFile } from '../../formats/source-file.ts';
import type { MapLibrary } from './map-entities.ts';
import { withMap } from './map-scene.ts';

export { applyEdit } from '../edits/apply-edit.ts';
export { checkTiles } from './check-tiles.ts';
export { readTuning } from '../../formats/tuning.ts';

export function readSceneWithMap(file: SourceFile, library: MapLibrary & { files: GameFiles }): Scene {
  const own = readScene(file, library.vocabulary);
  return own.map === undefined ? own : withMap(own, library.files.manifest.maps[own.map], library);
}
