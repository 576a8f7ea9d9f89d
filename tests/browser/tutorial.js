// Does to a project what a page of the manual tells its reader to do.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Returns the files that it wrote. */
export function followTutorial(folder, page) {
  const steps = readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^(Create|Change) `(.+)`:\n\n```\w+\n([^]*?)```/gm);
  return [...steps].map(([, verb, file, code]) => {
    const path = join(folder, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, verb === 'Create' ? code : code.split('@@\n').reduce(patch, readFileSync(path, 'utf8')));
    return file;
  });
}

function patch(text, hunk) {
  const without = (sign) => hunk.replace(new RegExp(`^[${sign}].*\n`, 'gm'), '').replace(/^./gm, '');
  if (!text.includes(without('+'))) throw new Error(`The starter does not have:\n${without('+')}`);
  return text.replace(without('+'), () => without('-'));
}
