import { download } from '../engine/player/download.ts';
import { canSave } from './files/disk.ts';
import type { SceneFiles } from './files/scene-files.ts';
import type { TuningFiles } from './tuning/tuning-files.ts';
import type { TuningSession } from './tuning/tuning-session.ts';
import { writeConfig } from '../engine/formats/tuning.ts';
import { button } from './ui/buttons.ts';
import type { WorkbenchLayout } from './workbench-layout.ts';

/** Saves the changed config values and the open scene, and says how that went. If it fails, all the work is still there. */
export async function saveAll(
  scenes: SceneFiles,
  tuning: TuningFiles,
  session: TuningSession,
  layout: WorkbenchLayout,
  underNewName: boolean,
): Promise<void> {
  const waiting = tuning.distribute(session.changes());
  const paths: string[] = [];
  try {
    const scene = await (underNewName ? scenes.saveAs() : scenes.save());
    for (; waiting.length > 0; waiting.shift()) {
      await tuning.write(waiting[0]);
      paths.push(waiting[0].file.path);
    }
    if (scene) paths.push(scene.path);
  } catch (error) {
    const instead = button('Download instead', () => {
      for (const { file, values } of waiting) download({ path: file.path, text: writeConfig(file, values) });
      if (scenes.isUnsaved || waiting.length === 0) download(scenes.file);
    });
    return layout.tell(`Not saved. ${(error as Error).message} Your changes are still here. `, 'alert', instead);
  }
  if (paths.length === 0) layout.tell(scenes.isUnsaved ? 'Not saved.' : 'Nothing has changed.');
  else
    layout.tell(
      canSave() ? `Saved ${paths.join(' and ')}.` : `Downloaded ${paths.join(' and ')}, for the game's folder.`,
    );
}
