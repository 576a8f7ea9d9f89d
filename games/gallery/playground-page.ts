import { showPlayground } from '../../playground/index.ts';

const codes = import.meta.glob<string>('../examples/*.ts', { query: '?raw', import: 'default' });
const pictures = import.meta.glob<string>('./pictures/examples/*.jpg', {
  query: '?url',
  import: 'default',
  eager: true,
});

const FIRST = 'flock';

export function showExamples(page: HTMLElement): Promise<void> {
  const names = Object.keys(codes).map((path) => path.slice('../examples/'.length, -'.ts'.length));
  const exampleOf = (name: string) => ({
    load: codes[`../examples/${name}.ts`],
    picture: pictures[`./pictures/examples/${name}.jpg`],
  });
  return showPlayground(page, new Map([FIRST, ...names].map((name) => [name, exampleOf(name)])));
}
