// What reads and checks scenes and tunings. A built game has them read already, and fetches this only for other files.
import type { GameFiles } from '../../assets/game-files.ts';
import { readScene, type Scene } from '../../formats/scene.ts';
import type { SourceFile } from '../../formats/source-file.ts';
import type { MapLibrary } from './map-entities.ts';
import { withMap } from './map-scene.ts';

export { readTuning } from '../../formats/tuning.ts';

export function readSceneWithMap(file: SourceFile, library: MapLibrary & { files: GameFiles }): Scene {
  const own = readScene(file, library.vocabulary);
  return own.map === undefined ? own : withMap(own, library.files.manifest.maps[own.map], library);
}
