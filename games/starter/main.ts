import { mount, optionsFromUrl, showFailure } from 'emberfield/player';
import view from './view.ts';

const container = document.querySelector<HTMLElement>('#game')!;
try {
  const player = await mount(container, view, { ...optionsFromUrl(location.search), keys: 'page' });
  // A build leaves the editor out.
  if (import.meta.env.DEV) {
    const { attachEditor } = await import('emberfield/editor');
    await attachEditor(player, { row: container.parentElement! }).followUrl();
  }
  Object.assign(window, { emberfield: player }); // for the console
} catch (error) {
  container.replaceChildren();
  showFailure(container, error);
}
