// The editor's disk in a frame that has no storage. The page is told of every edit, saved or not, and keeps that.
import type { Surroundings } from '../../editor/documents/surroundings.ts';
import { fittingValues } from '../../engine/config/overrides.ts';
import type { ConfigValues } from '../../engine/config/values.ts';
import { DEFAULT_SCENE, TUNING_FILE, type SourceFile } from '../../engine/formats/source-file.ts';
import { readUncheckedTuning, tuningFileOf } from '../../engine/formats/tuning.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import { FILE_EVENT } from '../../engine/protocol/file-change.ts';
import type { FromFrame } from '../messages.ts';
import type { Files } from '../work.ts';

const pathOf = (scene: string) => `scenes/${scene}.scene.json`;
const valuesIn = (tuning?: SourceFile) => (tuning ? readUncheckedTuning(tuning) : {}) as ConfigValues;

/** The scenes and the tuning as they are edited, less what the code says by itself or no longer takes. */
function editedFiles(run: RunPort, files: Files): [string, string][] {
  const { scenes, tuning, unfiled } = run.editedFiles!();
  const config = fittingValues(run.game.settings, valuesIn(tuning));
  const isImplied = (name: string, text: string) =>
    name === DEFAULT_SCENE &&
    (unfiled === 'inline' || (unfiled === 'empty' && scenes.size === 1)) &&
    !files.has(pathOf(name)) &&
    text === run.files.scenes.get(name)?.text;
  const edited = [...scenes]
    .filter(([name, { text }]) => !isImplied(name, text))
    .map(([name, { text }]): [string, string] => [pathOf(name), text]);
  return Object.keys(config).length > 0 ? [[TUNING_FILE, tuningFileOf(TUNING_FILE, config).text], ...edited] : edited;
}

export function frameSurroundings(
  run: RunPort,
  files: Files,
  tell: (message: FromFrame) => void,
): Partial<Surroundings> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function changed(): Promise<void> {
    clearTimeout(timer);
    timer = setTimeout(() => tell({ type: 'edited', files: editedFiles(run, files) }), 100);
  }
  // On the way from `max: 1000` to `max: 1500` lies `max: 1`. A value that the code does not take waits until it does again.
  let waiting: ConfigValues = {};
  run.onReloaded.add(() => {
    const all = { ...waiting, ...valuesIn(run.editedFiles?.().tuning) };
    const fitting = fittingValues(run.game.settings, all);
    const hadWaiting = Object.keys(waiting).length > 0;
    waiting = Object.fromEntries(Object.entries(all).filter(([path]) => !(path in fitting)));
    if (hadWaiting || Object.keys(waiting).length > 0) {
      files.set(TUNING_FILE, new TextEncoder().encode(tuningFileOf(TUNING_FILE, fitting).text));
      dispatchEvent(new CustomEvent(FILE_EVENT, { detail: { path: TUNING_FILE }, cancelable: true }));
    }
    void changed();
  });
  return {
    disk: {
      isReal: true,
      read: async (path) => (files.has(path) ? new TextDecoder().decode(files.get(path)) : null),
      write: ({ path, text }) => (files.set(path, new TextEncoder().encode(text)), changed()),
      delete: (path) => (files.delete(path), changed()),
    },
    drafts: {
      keys: async () => [],
      get: async () => [],
      set: changed,
      delete: changed,
      claim() {},
      claimed: async () => [],
    },
  };
}
