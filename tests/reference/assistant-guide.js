// Writes llms.txt, a short guide for coding assistants, from the manual.
import { readdirSync, readFileSync } from 'node:fs';

/** The pages that it holds whole. It names the others. */
const WHOLE = ['concepts.md', 'mistakes.md'];

const read = (path) => readFileSync(path, 'utf8');

export function writeGuide() {
  const pages = readdirSync('docs').filter((file) => file.endsWith('.md') && !WHOLE.includes(file));
  const lineOf = (file) => {
    const [, title, sentence] = /^# (.*)\n+(.*?[.:])(?:\s|$)/.exec(
      read(`docs/${file}`).replace(/(?<=\S)\n(?=\S)/g, ' '),
    );
    return `- [${title}](docs/${file}): ${sentence.replace(/\[(.*?)\]\(.*?\)/g, '$1').replace(/:$/, '.')}`;
  };
  const examples = readdirSync('games/examples').map(
    (file) => `- [${file}](games/examples/${file}): ${/^\/\/ (.*?\.)/.exec(read(`games/examples/${file}`))[1]}`,
  );
  const inlined = (file) =>
    read(`docs/${file}`)
      .replace(/^#/gm, '##')
      .replace(/\]\((?!https:)(?=\w|\.\.)/g, '](docs/')
      .replace(/^\|.*/gm, (row) => row.replace(/ {2,}/g, ' ').replace(/-{4,}/g, '---'))
      .trim();
  const parts = [
    '# Emberfield',
    `> ${JSON.parse(read('package.json')).description} The rules run in a worker, and must be deterministic. Paths here start at the package's folder.`,
    'This is a whole game. `npx emberfield dev game.ts` plays it, and `npx emberfield run game.ts` checks it with no browser.',
    /```ts\n[^]*?```/.exec(read('docs/first-game.md'))[0],
    ...WHOLE.map(inlined),
    '## The manual',
    pages.map(lineOf).join('\n'),
    '## Examples',
    examples.join('\n'),
  ];
  return `${parts.join('\n\n')}\n`;
}
