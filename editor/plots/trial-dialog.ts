import { InputError } from '../../engine/config/input-error.ts';
import type { Setting } from '../../engine/config/schema.ts';
import { parseNumber } from '../../engine/config/typed-text.ts';
import type { ConfigValue } from '../../engine/config/values.ts';
import { element } from '../../engine/page/element.ts';
import { count } from '../profiler/format.ts';
import type { Session } from '../session/session.ts';
import { select } from '../ui/buttons.ts';
import { askUntilValid } from '../ui/dialogs.ts';
import { MOST_ATTEMPTS, RangeTrial } from './range-trial.ts';

/** With no logged future to run through, a trial takes this many seconds. */
const USUAL_SECONDS = 10;
const MOST_SECONDS = 3600;

export const isTriable = ({ restart, type }: Setting) => !restart && type !== 'color';

/** From half to double for a number, and all that there is for a switch or a choice. */
function usualRange(setting: Setting, value: ConfigValue): string {
  if (setting.type === 'toggle') return 'false, true';
  if (setting.type === 'choice') return setting.options.slice(0, MOST_ATTEMPTS).join(', ');
  if (setting.type === 'color') return String(value);
  const ends = value === 0 ? [setting.min, setting.max] : [Number(value) / 2, Number(value) * 2].sort((a, b) => a - b);
  return `${Math.max(ends[0], setting.min)}..${Math.min(ends[1], setting.max)}:4`;
}

/** Asks which value to try, with which settings and for how long. */
export async function askForTrial(session: Session, first?: string): Promise<RangeTrial | undefined> {
  const { game, snapshot } = session.run;
  if (session.isEditing) throw new InputError('Play the scene first. A range is tried from the tick on screen.');
  const paths = [...game.settings].flatMap(([path, setting]) => (isTriable(setting) ? path : []));
  if (paths.length === 0) throw new InputError('The game has no value that acts before a restart.');
  const ahead = (snapshot.history.end - snapshot.tick) / game.tickRate;
  const values = element('input', { type: 'text', spellcheck: 'false' });
  const seconds = element('input', {
    type: 'text',
    value: String(ahead >= 1 ? Math.min(Math.ceil(ahead), 60) : USUAL_SECONDS),
  });
  const suggest = (path: string) => (values.value = usualRange(game.settings.get(path)!, session.run.get(path)));
  const chosen = select('Value', Object.fromEntries(paths.map((path) => [path, path])), first ?? paths[0], suggest);
  suggest(chosen.value);
  const labelled = (label: string, input: HTMLElement) => element('label', { class: 'ef-labelled' }, label, input);
  const hint = element(
    'p',
    {},
    'Settings are FROM..TO:COUNT, or a list with commas. Each runs on from the tick on screen, with the input that was logged.',
  );
  return askUntilValid(
    'Try a range',
    [labelled('Value', chosen), labelled('Settings', values), labelled('Seconds', seconds), hint],
    'Try',
    () => {
      const length = parseNumber(seconds.value);
      if (!(length > 0 && length <= MOST_SECONDS))
        throw new InputError(`A trial takes up to ${count(MOST_SECONDS)} seconds, and more than 0.`);
      return new RangeTrial(session, chosen.value, values.value, Math.ceil(length * game.tickRate));
    },
  );
}
