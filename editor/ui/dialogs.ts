import { element } from '../../engine/page/element.ts';

/** Shows a modal dialog. Resolves with the answer that was chosen, or with nothing after Escape. */
export function showDialog(
  title: string,
  content: (Node | string)[],
  answers: readonly string[],
  accept: (answer: string) => boolean = () => true,
): Promise<string | undefined> {
  const buttons = answers.map((answer) => element('button', { value: answer }, answer));
  const form = element(
    'form',
    { method: 'dialog' },
    element('h2', {}, title),
    ...content,
    element('div', { class: 'ef-strip' }, ...buttons),
  );
  const dialog = element('dialog', { class: 'ef-editor ef-dialog', 'aria-label': title }, form);
  buttons[0].className = 'ef-accent';
  // A sandboxed frame submits no form, and Enter clicks the first button there too.
  for (const each of buttons)
    each.addEventListener('click', (event) => {
      event.preventDefault();
      if (accept(each.value)) dialog.close(each.value);
    });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue || undefined);
    }),
  );
}

/** Enter gives the first answer. Escape gives `Cancel` or `Later`, so every question has one of them. */
export async function ask<const Answer extends string>(
  title: string,
  text: string,
  answers: readonly Answer[],
): Promise<Answer> {
  const answer = await showDialog(title, [element('p', {}, text)], answers);
  return (answer ?? answers.find((each) => each === 'Cancel' || each === 'Later')) as Answer;
}

/** Asks for a line of text until `read` takes it without throwing, and resolves with what that returned. */
export function askText<Result>(
  title: string,
  label: string,
  initial: string,
  verb: string,
  read: (text: string) => Result,
): Promise<Result | undefined> {
  const input = element('input', { type: 'text', value: initial, 'aria-label': label, spellcheck: 'false' });
  const answer = askUntilValid(title, [input], verb, () => read(input.value));
  input.select();
  return answer;
}

/** The same for any fields. */
export async function askUntilValid<Result>(
  title: string,
  fields: HTMLElement[],
  verb: string,
  read: () => Result,
): Promise<Result | undefined> {
  const refusal = element('p', { role: 'alert' });
  let result: Result | undefined;
  await showDialog(title, [...fields, refusal], [verb, 'Cancel'], (answer) => {
    try {
      if (answer === verb) result = read();
      return true;
    } catch (error) {
      refusal.textContent = (error as Error).message;
      return false;
    }
  });
  return result;
}
